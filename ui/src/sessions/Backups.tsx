// One session's backups, in its details.

import { call } from "../backend";
import type { BackupRow, Session } from "../bindings";
import { size } from "../format";
import { confirmAndExecute } from "../plans/confirm";
import { freeBackups } from "../plans/FreeBackups";
import { Action } from "../shell/Action";
import { loads } from "../shell/status";
import { useReply } from "../shell/useReply";
import { t } from "../text";
import { exportAsMarkdown } from "./actions";

export function Backups({ session: { id }, title }: { session: Session; title: string }) {
  const backups = useReply(() => call("backups", { id }), [id, loads.value]);
  return (
    <section class="stack">
      <div class="inline">
        <h3 class="grow">{t().space.parts.backups.name}</h3>
        <Action class="link" onAct={() => freeBackups([id])}>
          {t().details.free}
        </Action>
      </div>
      {backups?.map((row) => (
        <Line key={row.backup.name} {...row} title={title} />
      ))}
    </section>
  );
}

function Line({ backup, holdsMore, title }: BackupRow & { title: string }) {
  const words = t().details;
  const { session: id, name } = backup;
  const facts = [
    words.before[backup.action],
    backup.turns !== null && words.turns(backup.turns),
    size(backup.bytes),
  ];
  return (
    <div class="backup stack">
      <div title={name}>
        {backup.madeMs === null ? name : t().time.absolute(backup.madeMs)}
        <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
        {holdsMore && <p class="fault">{holdsMore}</p>}
      </div>
      <div class="inline">
        {!backup.superseded && (
          <Action onAct={() => confirmAndExecute([{ kind: "restore", session: id, name }])}>
            {words.restore}
          </Action>
        )}
        <Action onAct={() => exportAsMarkdown({ kind: "backup", id, name }, title)}>
          {words.export}
        </Action>
        {holdsMore && (
          <Action onAct={() => confirmAndExecute([{ kind: "delete-backup", session: id, name }])}>
            {t().space.delete}
          </Action>
        )}
      </div>
    </div>
  );
}
