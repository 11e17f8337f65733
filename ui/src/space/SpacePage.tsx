import { ChevronRight, CircleAlert, HardDrive } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { call } from "../backend";
import type { AsideEntry, Part, ProjectSpace, SessionSpace, SpillGroup } from "../bindings";
import { size, sum } from "../format";
import { changes, refresh } from "../sessions/store";
import { Action } from "../shell/Action";
import { Empty } from "../shell/Empty";
import { explained } from "../shell/Messages";
import { Note } from "../shell/Note";
import { useReply } from "../shell/useReply";
import { t } from "../text";
import { deleteAside, putBack, setAside } from "./actions";
import { Bar, describe } from "./Bar";
import { Capped } from "./Capped";
import { Parts } from "./Parts";

export function SpacePage() {
  const words = t().space;
  const measured = useReply(() => call("measure", {}).catch(explained), [changes.value]);
  if (!measured) return <Empty icon={HardDrive} title={t().activities.measure} />;
  if ("what" in measured) {
    return (
      <Empty icon={CircleAlert} title={words.unmeasured} says={measured}>
        <Action does={refresh}>{t().sessions.refresh}</Action>
      </Empty>
    );
  }
  const { space, aside, spillNotes } = measured;
  const parts = space.parts.filter(({ bytes }) => bytes > 0);
  const freeable = sum(parts, (part) => part.freeableBytes);
  const [unreadable] = space.unreadable;
  return (
    <div class="column">
      <section class="card">
        <div class="total stack">
          <h1>{words.total(size(space.totalBytes), freeable > 0 ? size(freeable) : null)}</h1>
          <Bar parts={parts.map(({ part, bytes }) => [part, bytes])} />
        </div>
        <Parts measured={measured} />
      </section>
      {unreadable && (
        <Note
          tone="warn"
          says={{ what: words.unreadable(space.unreadable.length), next: unreadable }}
        />
      )}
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
      <Action does={() => putBack([entry.name])}>{words.putBack}</Action>
      <Action does={() => deleteAside([entry])}>{words.delete}</Action>
    </Line>
  );
}

function Project({ project, bytes, sessions }: ProjectSpace) {
  const [isOpen, setOpen] = useState(false);
  const draw = ({ id, title, bytes, parts }: SessionSpace) => (
    <Line
      key={id}
      name={title || id}
      detail={describe(Object.entries(parts) as [Part, number][])}
      bytes={bytes}
    >
      <Action does={() => setAside([id])}>{t().details.setAside}</Action>
    </Line>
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
      detail={words.spillGroup(group, t().time.relative(group.oldestMs))}
      bytes={group.bytes}
    />
  );
}
