// What will happen by itself, and when.

import { useSignal } from "@preact/signals";
import { Pause, Timer } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { call } from "../backend";
import type { NextRun as Next } from "../bindings";
import { t } from "../text";
import { Action } from "./Action";
import { overview, stage, status } from "./status";

const MOST_SECONDS_COUNTED = 120;

export function NextRun() {
  const { nextRun, preferences, home } = status.value;
  const words = t().next;
  switch (nextRun?.kind) {
    case "countdown":
      return <Countdown {...nextRun} />;
    case "later":
      return <Later {...nextRun} />;
    case "after-preview":
      return (
        <div class="next inline muted">
          {stage.value === "complete" ? words.onHold : words.afterPreview}
          <NotNow />
        </div>
      );
  }
  if (!home?.settings) return null;
  return (
    <div class="next inline muted">
      <Pause />
      {home.settings.enabled ? words.paused : words.off}
      {preferences.paused && home.settings.enabled && (
        <Action anyTime onAct={() => call("set_paused", { paused: false })}>
          {words.resume}
        </Action>
      )}
    </div>
  );
}

function NotNow() {
  return (
    <Action anyTime onAct={() => call("not_now", {})}>
      {t().next.notNow}
    </Action>
  );
}

/** How long it is until `atMs`, in words that are renewed every second. */
function useTimeUntil(atMs: number): string {
  const tick = useSignal(0);
  useEffect(() => {
    const timer = setInterval(() => {
      tick.value = Date.now();
    }, 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((atMs - Math.max(tick.value, Date.now())) / 1000));
  return seconds <= MOST_SECONDS_COUNTED ? t().next.inSeconds(seconds) : t().time.relative(atMs);
}

function Later({ atMs, dryRun }: Extract<Next, { kind: "later" }>) {
  const words = t().next;
  const when = useTimeUntil(atMs);
  return <div class="next inline muted">{(dryRun ? words.laterDryRun : words.later)(when)}</div>;
}

function Countdown({ atMs, dryRun, otherHome }: Extract<Next, { kind: "countdown" }>) {
  const words = t().next;
  const when = useTimeUntil(atMs);
  const { view, home } = status.value;
  const { sessions } = overview.value.automatic;
  const retention = home?.settings?.deleteBackupsAfterDays;
  const title = () => {
    if (dryRun) return words.dryRun(when);
    return sessions > 0 && !otherHome ? words.cleans(sessions, when) : words.run(when);
  };
  const details = () => {
    if (otherHome) return [words.otherHome(otherHome)];
    if (dryRun) return [words.changesNothing];
    return [
      sessions > 0 ? words.keepsMessages : words.nothingToClean,
      sessions < overview.value.canShrink.sessions && words.leavesSome,
      view.expiredSpillFiles > 0 && words.deletesSpill(view.expiredSpillFiles),
      typeof retention === "number" && words.deletesBackups(retention),
    ];
  };
  return (
    <div class="next counting inline">
      <Timer />
      <div class="grow">
        <p role="timer" class="number">
          <b>{title()}</b>
        </p>
        <p class="muted">{details().filter(Boolean).join(t().sentenceGap)}</p>
      </div>
      <NotNow />
    </div>
  );
}
