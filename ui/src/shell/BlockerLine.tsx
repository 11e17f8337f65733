import { call } from "../backend";
import type { BlockerRow } from "../bindings";
import { t } from "../text";
import { Action } from "./Action";
import { asked } from "./Dialog";

/** Names one program that is DSH or may be, and lets a person say that it is not. */
export function BlockerLine({
  blocker: { process, pid, script, certainty },
  canDismiss,
}: BlockerRow) {
  const words = t().sessions.banners;
  if (pid === null) return <p>{words.unlisted}</p>;
  const name = [words.process(process, pid), script].filter(Boolean).join(" ");
  return (
    <div class="inline blocker">
      <p class="grow">
        <b>{words.certainties[certainty]}</b> <span class="muted">{name}</span>
      </p>
      {canDismiss && (
        <Action onAct={asked(t().ask.notDsh(name), () => call("not_dsh", { pid }))}>
          {words.notDsh}
        </Action>
      )}
    </div>
  );
}
