// The second page: where DSH's space goes, and how to get some of it back.

import { ChevronRight, CircleAlert, HardDrive } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { call } from "../backend";
import type {
  AsideEntry,
  Explanation,
  Part,
  ProjectSpace,
  SessionSpace,
  SpillGroup,
} from "../bindings";
import { size } from "../format";
import { confirmAndExecute, putBack } from "../plans/confirm";
import { exportAsMarkdown, refresh } from "../sessions/actions";
import { Action } from "../shell/Action";
import { Capped } from "../shell/Capped";
import { Empty } from "../shell/Empty";
import { explained } from "../shell/Messages";
import { Note } from "../shell/Note";
import { loads, stage, status } from "../shell/status";
import { useReply } from "../shell/useReply";
import { t } from "../text";
import { Bar, describe } from "./Bar";
import { Checklist } from "./Checklist";

/** Measures anew after every preview, and shows no figure from before it. */
export function SpacePage() {
  if (stage.value === "complete") return <Measurement key={loads.value} />;
  return stage.value === "stopped" ? (
    <Unmeasured says={status.value.view.failure} />
  ) : (
    <Measuring />
  );
}

function Measuring() {
  return <Empty icon={HardDrive} title={t().activities.measure} />;
}

function Unmeasured({ says }: { says: Explanation | null }) {
  return (
    <Empty icon={CircleAlert} title={t().space.unmeasured} says={says}>
      <Action onAct={refresh}>{t().sessions.refresh}</Action>
    </Empty>
  );
}

function Measurement() {
  const words = t().space;
  const measured = useReply(() => call("measure", {}).catch(explained), []);
  if (!measured) return <Measuring />;
  if ("what" in measured) return <Unmeasured says={measured} />;
  const { space, checklist, aside, spillNotes } = measured;
  const [unreadable] = space.unreadable;
  return (
    <div class="column">
      <section class="card total stack">
        <h1>{words.total(size(space.totalBytes))}</h1>
        <Bar parts={space.parts.filter(({ bytes }) => bytes > 0)} />
      </section>
      {unreadable && (
        <Note
          tone="warn"
          says={{ what: words.unreadable(space.unreadable.length), next: unreadable }}
        />
      )}
      <Checklist items={checklist} />
      <Section
        title={words.largeFiles}
        items={space.largeFiles}
        draw={({ path, bytes }) => (
          <Line key={path} name={path} detail={words.notOurs} bytes={bytes} />
        )}
      />
      <Section
        title={words.parts.aside.name}
        items={aside}
        draw={(it) => <Aside key={it.name} entry={it} />}
      />
      <Section
        title={words.byProject}
        items={space.projects}
        draw={(it) => <Project key={it.project} {...it} />}
      />
      <Section
        title={words.spillBySession}
        items={space.spill.groups}
        draw={(it) => <Spill key={it.hash} {...it} />}
      />
      <Capped
        items={spillNotes}
        draw={(says) => <Note key={says.what} tone="plain" says={says} />}
      />
    </div>
  );
}

function Section<T>({
  title,
  ...list
}: {
  title: string;
  items: T[];
  draw: (item: T) => ComponentChildren;
}) {
  if (list.items.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <div class="card">
        <Capped {...list} />
      </div>
    </>
  );
}

interface LineProps {
  name: string;
  detail: string;
  bytes: number;
  children?: ComponentChildren;
}

function Line({ name, detail, bytes, children }: LineProps) {
  return (
    <div class="entry">
      <div class="grow">
        <p class="clip" title={name}>
          {name}
        </p>
        <p class="muted">{detail}</p>
      </div>
      {children}
      <b class="amount number">{size(bytes)}</b>
    </div>
  );
}

function Aside({ entry }: { entry: AsideEntry }) {
  const words = t().space;
  const name =
    entry.kind === "cache"
      ? words.parts.cache.name
      : entry.title || entry.session || entry.origins.join(", ");
  return (
    <Line name={name} detail={t().time.absolute(entry.setAsideMs)} bytes={entry.bytes}>
      <Action onAct={() => putBack([entry.name])}>{words.putBack}</Action>
      {entry.kind === "session" && (
        <Action
          onAct={() => exportAsMarkdown({ kind: "aside", entry: entry.name, id: null }, name)}
        >
          {t().details.export}
        </Action>
      )}
      <Action onAct={() => confirmAndExecute([{ kind: "delete-aside", names: [entry.name] }])}>
        {words.delete}
      </Action>
    </Line>
  );
}

function Project({ project, bytes, sessions }: ProjectSpace) {
  const [isOpen, setOpen] = useState(false);
  const draw = ({ id, title, bytes, parts }: SessionSpace) => (
    <Line
      key={id}
      name={title || id}
      detail={describe(
        Object.entries(parts).map(([part, bytes]) => ({ part: part as Part, bytes })),
      )}
      bytes={bytes}
    />
  );
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="entry">
        <ChevronRight />
        <span class="grow clip">{project ?? t().space.noProject}</span>
        <span class="muted number">{t().space.sessions(sessions.length)}</span>
        <b class="amount number">{size(bytes)}</b>
      </summary>
      {isOpen && <Capped items={sessions} draw={draw} />}
    </details>
  );
}

function Spill(group: SpillGroup) {
  const words = t().space;
  const name =
    group.kind === "subprocess"
      ? words.parts.subprocess.name
      : group.title || group.session || words.unknownSession;
  return (
    <Line
      name={name}
      detail={words.spillGroup(group.files, t().time.relative(group.oldestMs))}
      bytes={group.bytes}
    />
  );
}
