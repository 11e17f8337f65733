import { CircleAlert, MessagesSquare, SearchX } from "lucide-preact";
import { Action } from "../shell/Action";
import { Empty } from "../shell/Empty";
import { Note } from "../shell/Note";
import { homePath } from "../shell/status";
import { t } from "../text";
import { allowSlim } from "./actions";
import { Details } from "./Details";
import { List } from "./List";
import { Summary } from "./Summary";
import { failure, listing, refresh, rows } from "./store";
import { Toolbar } from "./Toolbar";
import * as view from "./view";

export function SessionsPage() {
  const words = t().sessions;
  const retry = <Action does={refresh}>{words.refresh}</Action>;
  if (!listing.value) {
    if (!failure.value) return <Empty icon={MessagesSquare} title={words.listing} />;
    return (
      <Empty icon={CircleAlert} title={words.unlisted} says={failure.value}>
        {retry}
      </Empty>
    );
  }
  const notes = (
    <>
      {failure.value && <Note tone="danger" says={failure.value} beside={retry} />}
      {listing.value.oldPlugin.map((says) => (
        <Note key={says.what + says.next} tone="warn" says={says} />
      ))}
      {listing.value.repackOnly && (
        <Note
          tone="warn"
          says={words.repackOnly}
          beside={<Action does={allowSlim}>{words.allowSlim}</Action>}
        />
      )}
    </>
  );
  if (rows.value.length === 0) {
    return (
      <>
        {notes}
        <Empty icon={MessagesSquare} title={words.none} says={words.noneIn(homePath.value ?? "")}>
          {retry}
        </Empty>
      </>
    );
  }
  return (
    <>
      {notes}
      <Summary />
      <Toolbar />
      <div class="workspace card">
        {view.shown.value.length > 0 ? (
          <List />
        ) : (
          <Empty
            icon={SearchX}
            title={words.noMatch}
            says={view.earlier.value && { next: words.onlyCounted }}
          />
        )}
        {view.detailed.value && <Details row={view.detailed.value} />}
      </div>
    </>
  );
}
