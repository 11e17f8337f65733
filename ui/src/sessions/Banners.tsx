// What a person must know about the home as a whole, each with the button that deals with it.

import { call } from "../backend";
import { Action } from "../shell/Action";
import { BlockerLine } from "../shell/BlockerLine";
import { asked } from "../shell/Dialog";
import { Note } from "../shell/Note";
import { overview, rows, status } from "../shell/status";
import { t } from "../text";
import { fix, refresh } from "./actions";
import * as view from "./view";

export function Banners() {
  const words = t().sessions.banners;
  const { failure, oldPlugin, repackOnly, hasUnseenWriter, newerHomes } = status.value.view;
  const allowSlim = asked(t().ask.allowSlim, () => call("allow_slim", {}));
  const goAhead = asked(t().ask.despiteUnseenWriter, () => call("forget_unseen_writer", {}));
  return (
    <>
      {failure && (
        <Note
          tone="danger"
          says={failure}
          beside={<Action onAct={refresh}>{t().sessions.refresh}</Action>}
        />
      )}
      <Damage />
      <Blockers />
      {hasUnseenWriter && (
        <Note
          tone="warn"
          says={words.unseenWriter}
          beside={<Action onAct={goAhead}>{words.goAhead}</Action>}
        />
      )}
      {repackOnly && (
        <Note
          tone="warn"
          says={words.repackOnly}
          beside={<Action onAct={allowSlim}>{words.allowSlim}</Action>}
        />
      )}
      {oldPlugin.map((says) => (
        <Note key={says.what + says.next} tone="warn" says={says} />
      ))}
      {newerHomes.map((suggested) => (
        <Note
          key={suggested}
          tone="plain"
          says={{ what: words.newerHome(suggested), next: "" }}
          beside={<Action onAct={() => call("add_home", { suggested })}>{t().homes.add}</Action>}
        />
      ))}
    </>
  );
}

function Damage() {
  const words = t().sessions.banners;
  const damaged = overview.value.counts["needs-fix"];
  if (!damaged) return null;
  const buttons = (
    <>
      <button type="button" onClick={() => view.toggleFilter("needs-fix")}>
        {view.filter.value === "needs-fix" ? words.showAll : words.show}
      </button>
      {rows.value.some((row) => row.canFix) && (
        <Action onAct={() => fix([])}>{t().details.fix}</Action>
      )}
    </>
  );
  const what = words.needsFix(damaged);
  const next = overview.value.stopsDsh ? words.stopsDsh : "";
  return <Note tone="danger" says={{ what, next }} beside={buttons} />;
}

function Blockers() {
  const words = t().sessions.banners;
  const { blockers } = status.value.view;
  if (blockers.length === 0 || !rows.value.some((row) => row.waitsForDsh)) return null;
  return (
    <Note tone="wait" says={{ what: words.waitingFor, next: "" }}>
      {blockers.map((row) => (
        <BlockerLine key={row.blocker.pid} {...row} />
      ))}
    </Note>
  );
}
