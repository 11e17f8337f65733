import { useSignal } from "@preact/signals";
import { Pause, Timer } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { call } from "../backend";
import { clean } from "../sessions/actions";
import { forecast } from "../sessions/store";
import { t } from "../text";
import { Action } from "./Action";
import { status } from "./status";

const LONGEST_COUNT_SECONDS = 120;

/** What will happen by itself, and when. */
export function NextRun() {
  const now = useSignal(Date.now());
  useEffect(() => {
    const timer = setInterval(() => {
      now.value = Date.now();
    }, 1000);
    return () => clearInterval(timer);
  }, []);
  const { nextRun, preferences, home } = status.value;
  const words = t().next;
  if (!home?.settings) return null;
  if (!nextRun) {
    return (
      <div class="next inline muted">
        <Pause />
        {home.settings.enabled ? words.paused : words.off}
        {preferences.paused && home.settings.enabled && (
          <Action anyTime does={() => call("set_paused", { paused: false })}>
            {words.resume}
          </Action>
        )}
      </div>
    );
  }
  const { dryRun, maxFilesPerRun } = home.settings;
  const isLimited = (forecast.value?.handled ?? 0) > maxFilesPerRun;
  const present = Math.max(now.value, Date.now());
  const seconds = Math.max(0, Math.ceil((nextRun.atMs - present) / 1000));
  const when =
    seconds <= LONGEST_COUNT_SECONDS ? words.inSeconds(seconds) : t().time.relative(nextRun.atMs);
  if (!nextRun.isCountdown) return <div class="next inline muted">{words.later(when, dryRun)}</div>;
  return (
    <div class="next counting inline">
      <Timer />
      <div class="grow">
        <p role="timer" class="number">
          <b>{words.countdown(when, dryRun)}</b>{" "}
          {isLimited && <span class="muted">{words.limit(maxFilesPerRun)}</span>}
        </p>
        <p class="muted">{t().sessions.whatGoes(forecast.value?.sweptFiles)}</p>
      </div>
      <Action does={() => clean([])}>{words.cleanNow}</Action>
      <Action anyTime does={() => call("not_now", {})}>
        {words.notNow}
      </Action>
    </div>
  );
}
