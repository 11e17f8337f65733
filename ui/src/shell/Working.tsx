import { call } from "../backend";
import { size } from "../format";
import { t } from "../text";
import { Action } from "./Action";
import { status } from "./status";

/** How far the running job has come, and the way to stop it. */
export function Working() {
  const { job } = status.value;
  if (!job) return null;
  const label = t().activities[job.activity];
  return (
    <div class="working inline">
      <span class="number">
        {label}{" "}
        <span class="muted">
          {job.bytesTotal > 0 && `${size(job.bytesDone)} / ${size(job.bytesTotal)}`}
        </span>
      </span>
      <progress aria-label={label} value={job.bytesDone} max={job.bytesTotal || 1} />
      {job.canCancel && (
        <Action anyTime onAct={() => call("cancel", {})}>
          {t().cancel}
        </Action>
      )}
    </div>
  );
}
