import { FolderOpen, X } from "lucide-preact";
import { call } from "../backend";
import type { Session } from "../bindings";
import { count, fromTo, size } from "../format";
import { Action } from "../shell/Action";
import { IconButton } from "../shell/IconButton";
import { complain } from "../shell/Messages";
import { Note } from "../shell/Note";
import { useReply } from "../shell/useReply";
import { deleteBackups, setAside, shrinkBackups } from "../space/actions";
import { t } from "../text";
import * as actions from "./actions";
import { formatOf, type Row } from "./rows";
import { toneOf } from "./standing";
import { changes } from "./store";
import { earlier, showsDetails } from "./view";

export function closeDetails(): void {
  showsDetails.value = false;
  document.querySelector<HTMLElement>(".list")?.focus();
}

export function Details({ row }: { row: Row }) {
  // An earlier run is only looked at.
  const session = earlier.value ? undefined : row.session;
  const format = formatOf(row);
  return (
    <aside class="details stack" aria-labelledby="details-title">
      <header class="inline">
        <div class="grow">
          <h2 id="details-title">{row.title}</h2>
          <p class="muted">{row.session?.project}</p>
          <Dotted
            parts={[
              row.session && t().time.absolute(row.session.modifiedMs),
              format !== undefined && `v${format}`,
            ]}
          />
        </div>
        <IconButton icon={X} label={t().close} onClick={closeDetails} />
      </header>
      <Notes row={row} session={session} />
      <Facts row={row} />
      {session && <Commands session={session} canClean={row.outcome?.counter === "wouldVacuum"} />}
      {session && session.backupBytes > 0 && <Backups key={session.id} id={session.id} />}
    </aside>
  );
}

/** Breaks only between its parts. */
function Dotted({ parts }: { parts: (string | false | undefined)[] }) {
  const unbroken = parts.flatMap((part) => (part ? part.replaceAll(" ", "\u00a0") : []));
  return <p class="muted">{unbroken.join(" · ")}</p>;
}

function Notes({ row, session }: { row: Row; session?: Session }) {
  const { outcome, diagnosis } = row;
  const words = t().details;
  const remedy = diagnosis?.finding.remedy?.kind;
  return (
    <>
      {diagnosis && (
        <Note
          tone={diagnosis.isDamage ? "danger" : "warn"}
          says={{ what: `${diagnosis.means} ${diagnosis.says.what}`, next: diagnosis.says.next }}
        >
          <code>{diagnosis.finding.path}</code>
          <div class="inline">
            {session && remedy === "keep-whole-lines" && (
              <Action class="primary" does={() => actions.rescue(session)}>
                {words.rescue}
              </Action>
            )}
            {remedy && (
              <Action does={() => actions.repair(diagnosis)}>
                {remedy.startsWith("set-aside") ? words.setAside : words.repair}
              </Action>
            )}
          </div>
        </Note>
      )}
      {outcome && !diagnosis?.isDamage && (
        <Note tone={toneOf(row)} says={outcome.says}>
          {session && outcome.waitsForDsh && (
            <Action does={() => actions.cleanDespiteDsh(session)}>{words.cleanAnyway}</Action>
          )}
        </Note>
      )}
      {outcome?.whyRepacked && (
        <Note tone="warn" says={outcome.whyRepacked}>
          {session && outcome.offersSlim && (
            <Action does={() => actions.forceSlim(session)}>{words.forceSlim}</Action>
          )}
        </Note>
      )}
    </>
  );
}

function Facts({ row }: { row: Row }) {
  const { before, after } = row;
  const { chunks, method, eventsBefore, eventsAfter } = row.outcome?.report ?? {};
  const words = t().details;
  const isRowLog = method === "slim" || method === "repack";
  const facts = [
    [t().sessions.columns.size, before > 0 && fromTo(before, after)],
    [words.fragments, typeof chunks === "number" && count(chunks)],
    [
      words.events,
      isRowLog && eventsBefore && fromTo(eventsBefore, eventsAfter ?? eventsBefore, count),
    ],
    [words.method, after !== before && method && words.methods[method]],
  ];
  return (
    <dl>
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </>
        ))}
    </dl>
  );
}

function Commands({ session, canClean }: { session: Session; canClean: boolean }) {
  const words = t().details;
  const { id } = session;
  return (
    <>
      <section class="stack">
        <div class="inline wrap">
          {canClean && <Action does={() => actions.clean([id])}>{words.clean}</Action>}
          <Action does={() => setAside([id])}>{words.setAside}</Action>
          <Action anyTime does={() => call("reveal", { id })}>
            <FolderOpen />
            {words.reveal}
          </Action>
        </div>
        <label class="inline">
          <input
            type="checkbox"
            checked={session.neverClean}
            onChange={() => actions.neverClean(session, !session.neverClean).catch(complain)}
          />
          {words.neverClean}
        </label>
      </section>
      <section class="inline">
        <p class="grow muted">{words.rescueHelp}</p>
        <Action does={() => actions.rescue(session)}>{words.rescue}</Action>
      </section>
    </>
  );
}

function Backups({ id }: { id: string }) {
  const backups = useReply(() => call("backups", { id }), [id, changes.value]);
  const words = t().details;
  const selection = { sessions: [id], olderThanDays: null };
  return (
    <section class="stack">
      <h3>{t().space.parts.backups.name}</h3>
      {backups?.map((backup) => (
        <div key={backup.name} class="inline">
          <div class="grow" title={backup.name}>
            {backup.madeMs === null ? words.byPlugin : t().time.absolute(backup.madeMs)}
            <Dotted
              parts={[
                words.before[backup.action],
                backup.turns !== null && words.turns(backup.turns),
                size(backup.bytes),
              ]}
            />
          </div>
          <Action does={() => actions.restore(backup)}>{words.restore}</Action>
        </div>
      ))}
      <div class="inline">
        <Action does={() => shrinkBackups(selection)}>{t().space.shrink}</Action>
        <Action does={() => deleteBackups(selection)}>{t().space.delete}</Action>
      </div>
    </section>
  );
}
