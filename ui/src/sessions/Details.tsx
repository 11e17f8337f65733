// The panel beside the list: all that is known about one session, and what can be done with it.

import { FolderOpen, X } from "lucide-preact";
import { Fragment } from "preact";
import { call } from "../backend";
import type { Row, Session } from "../bindings";
import { count, fromTo } from "../format";
import { Action } from "../shell/Action";
import { IconButton } from "../shell/IconButton";
import { showError } from "../shell/Messages";
import { Note } from "../shell/Note";
import { useReply } from "../shell/useReply";
import { t } from "../text";
import * as actions from "./actions";
import { Backups } from "./Backups";
import { TONES, toneOf } from "./label";
import { closeDetails, earlier } from "./view";

export function Details({ row }: { row: Row }) {
  // An earlier run is only looked at.
  const session = earlier.value ? null : row.session;
  return (
    <aside class="details stack" aria-labelledby="details-title">
      <header class="inline">
        <div class="grow">
          <h2 id="details-title">{row.title}</h2>
          <p class="muted">{row.session?.project}</p>
        </div>
        <IconButton icon={X} label={t().close} onClick={closeDetails} />
      </header>
      <Notes row={row} session={session} />
      {session && <Commands row={row} session={session} />}
      {session && <Conversation session={session} />}
      {session && session.backupBytes > 0 && <Backups session={session} title={row.title} />}
      <Technical row={row} session={session} />
    </aside>
  );
}

interface Props {
  row: Row;
  session: Session | null;
}

function Notes({ row, session }: Props) {
  const words = t().details;
  return (
    <>
      {row.findings
        .filter((finding) => !finding.isNote)
        .map(({ meaning, cause }) => (
          <Note
            key={cause.what}
            tone={toneOf(row)}
            says={{ what: `${meaning}${t().sentenceGap}${cause.what}`, next: cause.next }}
          />
        ))}
      {row.isDangerous && <Note tone="warn" says={words.dangerous} />}
      {row.reason &&
        row.state !== "cleaned" &&
        !row.findings.some((finding) => finding.isDamage) && (
          <Note tone={TONES[row.state]} says={row.reason}>
            {session && row.waitsForDsh && (
              <Action onAct={() => actions.cleanDespiteDsh(session.id)}>{words.cleanAnyway}</Action>
            )}
          </Note>
        )}
      {row.canFix && (
        <Action class="primary" onAct={() => actions.fix([row.key])}>
          {words.fix}
        </Action>
      )}
    </>
  );
}

function Commands({ row, session }: { row: Row; session: Session }) {
  const words = t().details;
  const { id, neverClean } = session;
  return (
    <>
      <div class="inline wrap">
        {row.canClean && <Action onAct={() => actions.clean([id])}>{t().sessions.clean}</Action>}
        <Action onAct={() => actions.exportAsMarkdown({ kind: "session", id }, row.title)}>
          {words.export}
        </Action>
        <Action onAct={() => actions.setAside([id])}>{words.setAside}</Action>
        <Action anyTime class="plain" label={words.reveal} onAct={() => call("reveal", { id })}>
          <FolderOpen />
        </Action>
      </div>
      <label class="inline">
        <input
          type="checkbox"
          checked={neverClean}
          onChange={() => call("never_clean", { id, never: !neverClean }).catch(showError)}
        />
        {words.neverClean}
      </label>
    </>
  );
}

/** Leaves out a fact that has no value. */
function Facts({ facts }: { facts: Record<string, string | false | null | undefined> }) {
  const known = Object.entries(facts).filter(([, value]) => value);
  return (
    <dl>
      {known.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Conversation({ session }: { session: Session }) {
  const words = t().details;
  const { id, bytes, modifiedMs } = session;
  // The notes above already tell of a log that cannot be read.
  const load = () => call("conversation", { id }).catch(() => null);
  const conversation = useReply(load, [id, bytes, modifiedMs]);
  return (
    <section>
      <Facts
        facts={{
          [words.firstPrompt]: conversation?.firstPrompt,
          [words.lastPrompt]: conversation?.lastPrompt,
          [words.turnCount]: conversation && count(conversation.turns),
          [t().sessions.columns.modified]: t().time.absolute(modifiedMs),
          [words.id]: id,
        }}
      />
    </section>
  );
}

function Technical({ row, session }: Props) {
  const words = t().details;
  if (!row.technical) return <code>{row.key}</code>;
  const { format, method, fragments, eventsBefore, eventsAfter, whyRepacked } = row.technical;
  return (
    <details>
      <summary class="muted">{words.technical}</summary>
      <div class="stack">
        <Facts
          facts={{
            [words.format]: `v${format}`,
            [words.method]: row.saving && method && words.methods[method],
            [words.fragments]: fragments !== null && count(fragments),
            [words.events]:
              eventsBefore !== null && fromTo(eventsBefore, eventsAfter ?? eventsBefore, count),
            [words.file]: row.key,
          }}
        />
        {row.findings.map(
          ({ isNote, cause }) => isNote && <Note key={cause.what} tone="plain" says={cause} />,
        )}
        {whyRepacked && (
          <Note tone="warn" says={whyRepacked}>
            {session && row.technical.offersForcedSlim && (
              <Action onAct={() => actions.forceSlim(session.id)}>{words.forceSlim}</Action>
            )}
          </Note>
        )}
      </div>
    </details>
  );
}
