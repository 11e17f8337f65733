// The top of the Sessions page: where things stand, and the one button that acts on it.

import type { EarlierRun, Topic } from "../bindings";
import { size } from "../format";
import { freeBackups } from "../plans/FreeBackups";
import { Action } from "../shell/Action";
import { activity, overview, stage, status } from "../shell/status";
import { t } from "../text";
import { clean, idsOf, refresh } from "./actions";
import * as view from "./view";

export function Summary() {
  const run = view.earlier.value?.run;
  return <section class="summary card">{run ? <Earlier run={run} /> : <Present />}</section>;
}

function Present() {
  const { headline, details } = sentences();
  return (
    <>
      <div class="lead">
        <div class="grow stack">
          <h1 aria-live={stage.value === "complete" ? "polite" : "off"}>{headline}</h1>
          <p class="muted">{details.join(t().sentenceGap)}</p>
        </div>
        <MainButton />
      </div>
      <Figures />
    </>
  );
}

function sentences(): { headline: string; details: string[] } {
  const words = t().sessions.summary;
  const { topics, counts, backupBytes, dangerous } = overview.value;
  if (activity.value === "clean") return { headline: words.cleaning, details: [words.verified] };
  if (stage.value === "stopped") return { headline: words.stopped, details: [words.stoppedHelp] };
  if (stage.value !== "complete") return { headline: words.previewing, details: [words.readsOnly] };
  const [first, ...others] = topics;
  const details = others.map((topic) => describe(topic) + t().fullStop);
  if (dangerous > 0) details.unshift(words.dangerous(dangerous));
  if (first === "cleaned" && backupBytes > 0) details.unshift(words.backups(size(backupBytes)));
  if (first === "canShrink") details.push(words.whatGoes);
  // While there is a countdown, it says so.
  const {
    nextRun,
    view: { expiredSpillFiles },
  } = status.value;
  const offersFreeing = overview.value.canShrink.sessions === 0 && backupBytes > 0;
  if (expiredSpillFiles > 0 && nextRun?.kind !== "countdown" && !offersFreeing) {
    details.push(words.alsoSpill(expiredSpillFiles));
  }
  if (details.length === 0) details.push(first === "waiting" ? words.whatGoes : words.upToDate);
  if (first) return { headline: describe(first), details };
  return { headline: counts.waiting ? words.inUse(counts.waiting) : words.nothing, details };
}

function describe(topic: Topic): string {
  const words = t().sessions.summary;
  const { sessions, bytesBefore, bytesAfter, bytesSaved } = overview.value[topic];
  if (topic === "cleaned") return words.cleaned(sessions, size(bytesSaved));
  return words[topic](sessions, size(bytesBefore), size(bytesAfter));
}

function MainButton() {
  const words = t().sessions;
  const { canShrink, backupBytes, counts } = overview.value;
  const ticked = view.ticked.value;
  if (stage.value === "stopped") {
    return (
      <Action class="large" onAct={refresh}>
        {words.refresh}
      </Action>
    );
  }
  const isKnown = !counts["not-previewed"];
  const hasWork = canShrink.sessions > 0 || !isKnown;
  if (ticked.length > 0 || (view.isNarrowed.value && hasWork)) {
    const ids = idsOf(
      (ticked.length > 0 ? ticked : view.matching.value).filter((it) => it.canClean),
    );
    const label = ticked.length > 0 ? words.cleanTicked : words.cleanSome;
    return (
      <Action class="primary large" disabled={ids.length === 0} onAct={() => clean(ids)}>
        {ids.length > 0 && isKnown ? label(ids.length) : words.clean}
      </Action>
    );
  }
  if (!hasWork && backupBytes > 0) {
    return (
      <Action class="primary large" onAct={() => freeBackups([])}>
        {words.free(size(backupBytes))}
      </Action>
    );
  }
  if (!hasWork && status.value.view.expiredSpillFiles === 0) return null;
  return (
    <Action class="primary large" onAct={() => clean(null)}>
      {hasWork && isKnown ? words.cleanSome(canShrink.sessions) : words.clean}
    </Action>
  );
}

function Figures() {
  const words = t().sessions.figures;
  const figures = [
    { name: words.logs, bytes: overview.value.logBytes },
    { name: words.backups, bytes: overview.value.backupBytes },
    { name: words.everSaved, bytes: status.value.view.bytesEverSaved },
  ];
  return (
    <footer>
      {figures.map(({ name, bytes }) => (
        <span key={name} class="figure number">
          <span class="muted">{name}</span> <b>{size(bytes)}</b>
        </span>
      ))}
    </footer>
  );
}

function Earlier({ run }: { run: EarlierRun }) {
  const words = t().sessions.earlier;
  const { dryRun, cancelled, handled, bytesBefore, bytesAfter } = run.summary;
  const result = dryRun ? words.couldShrink : words.shrank;
  return (
    <div class="lead">
      <div class="grow stack">
        <h1>{handled > 0 ? result(handled, size(bytesBefore), size(bytesAfter)) : words.none}</h1>
        <p class="muted">
          {words.when(t().time.absolute(run.startedAt), words.triggers[run.trigger])}{" "}
          {cancelled && t().sessions.afterClean.cancelled}
        </p>
      </div>
      <button type="button" class="large" onClick={view.showEverything}>
        {words.back}
      </button>
    </div>
  );
}
