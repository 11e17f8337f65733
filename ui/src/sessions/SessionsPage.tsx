// The first page: the summary, the banners, and the list with its details.

import { CircleAlert, MessagesSquare, SearchX } from "lucide-preact";
import { Action } from "../shell/Action";
import { Empty } from "../shell/Empty";
import { homePath, rows, status } from "../shell/status";
import { t } from "../text";
import { refresh } from "./actions";
import { Banners } from "./Banners";
import { Details } from "./Details";
import { List } from "./List";
import { Summary } from "./Summary";
import { Toolbar } from "./Toolbar";
import * as view from "./view";

export function SessionsPage() {
  const words = t().sessions;
  const { isListed, failure } = status.value.view;
  const retry = <Action onAct={refresh}>{words.refresh}</Action>;
  if (failure && !(isListed && status.value.home?.reachable)) {
    return (
      <Empty icon={CircleAlert} title={words.unlisted} says={failure}>
        {retry}
      </Empty>
    );
  }
  if (!isListed) return <Empty icon={MessagesSquare} title={words.listing} />;
  if (rows.value.length === 0) {
    return (
      <>
        <Banners />
        <Empty icon={MessagesSquare} title={words.none} says={words.noneIn(homePath.value ?? "")}>
          {retry}
        </Empty>
      </>
    );
  }
  return (
    <>
      <Summary />
      {!view.earlier.value && <Banners />}
      <Toolbar />
      <Workspace />
    </>
  );
}

function Workspace() {
  const words = t().sessions;
  const detailed = view.detailed.value;
  return (
    <div class="workspace card">
      {view.shown.value.length > 0 ? (
        <List />
      ) : (
        <Empty
          icon={SearchX}
          title={words.noMatch}
          says={view.earlier.value && { next: words.earlier.onlyCounted }}
        />
      )}
      {detailed && <Details key={detailed.key} row={detailed} />}
    </div>
  );
}
