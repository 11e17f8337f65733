import { useState } from "preact/hooks";
import type { Measured, PartSize } from "../bindings";
import { size } from "../format";
import { clean } from "../sessions/actions";
import { rows } from "../sessions/store";
import { Action } from "../shell/Action";
import { t } from "../text";
import * as actions from "./actions";

const AGES = [7, 30, 90];

export function Parts({ measured }: { measured: Measured }) {
  const words = t().space;
  return measured.space.parts
    .filter(({ bytes }) => bytes > 0)
    .map((part) => (
      <div key={part.part} class="entry part">
        <span class="swatch" data-part={part.part} />
        <div class="grow">
          <h3>{words.parts[part.part].name}</h3>
          <p class="muted">{words.parts[part.part].help}</p>
        </div>
        <div class="inline">
          {part.freeableBytes > 0 && <Freeing {...part} measured={measured} />}
        </div>
        <div class="amount number">
          <b>{size(part.bytes)}</b>
          {part.freeableBytes > 0 && (
            <p class="muted">{words.freeable(size(part.freeableBytes))}</p>
          )}
        </div>
      </div>
    ));
}

function Freeing({ part, measured: { space, aside } }: PartSize & { measured: Measured }) {
  const words = t().space;
  switch (part) {
    case "fragments": {
      // By id, so that the button does not also delete spill files.
      const ids = rows.value.flatMap(
        (row) =>
          (row.after < row.before && row.outcome?.counter !== "vacuumed" && row.session?.id) || [],
      );
      return (
        <Action disabled={ids.length === 0} does={() => clean(ids)}>
          {t().sessions.clean}
        </Action>
      );
    }
    case "backups":
      return <FreeBackups />;
    case "aside":
      return <Action does={() => actions.deleteAside(aside)}>{words.delete}</Action>;
    case "superseded":
      return <Action does={actions.reclaim}>{words.delete}</Action>;
    case "archived":
    case "empty": {
      const sessions = space.projects.flatMap((project) => project.sessions);
      const ids = sessions.filter((session) => session[part]).map((session) => session.id);
      return (
        <Action does={() => actions.setAside(ids)}>{t().sessions.setAsideSome(ids.length)}</Action>
      );
    }
    case "cache":
      return <Action does={actions.setCacheAside}>{words.setStaleAside}</Action>;
    case "spill":
    case "subprocess":
      return <Action does={() => actions.sweep(space.spill)}>{words.sweep}</Action>;
    default:
      return null;
  }
}

function FreeBackups() {
  const words = t().space;
  const [olderThanDays, setAge] = useState<number | null>(null);
  const selection = { sessions: [], olderThanDays };
  return (
    <>
      <select
        aria-label={words.whichBackups}
        onChange={(event) => setAge(Number(event.currentTarget.value) || null)}
      >
        <option value="">{t().sessions.all}</option>
        {AGES.map((days) => (
          <option key={days} value={days}>
            {words.olderThan(days)}
          </option>
        ))}
      </select>
      <Action does={() => actions.shrinkBackups(selection)}>{words.shrink}</Action>
      <Action does={() => actions.deleteBackups(selection)}>{words.delete}</Action>
    </>
  );
}
