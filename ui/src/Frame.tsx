// The parts that every page has: the tabs, the choice of home, and the bar at the bottom.

import { CircleAlert } from "lucide-preact";
import { useErrorBoundary } from "preact/hooks";
import logo from "../../icons/app.svg";
import { call } from "./backend";
import { SessionsPage } from "./sessions/SessionsPage";
import { NoHome } from "./settings/Homes";
import { SettingsPage } from "./settings/SettingsPage";
import { Action } from "./shell/Action";
import { Dialogs } from "./shell/Dialog";
import { Empty } from "./shell/Empty";
import { explained, Messages, showError } from "./shell/Messages";
import { NextRun } from "./shell/NextRun";
import { Note } from "./shell/Note";
import { busy, homePath, page, status } from "./shell/status";
import { Working } from "./shell/Working";
import { SpacePage } from "./space/SpacePage";
import { t } from "./text";

const PAGES = { sessions: SessionsPage, space: SpacePage, settings: SettingsPage };

export function Frame() {
  return (
    <>
      <header class="top">
        <img src={logo} alt="" width={24} height={24} />
        <strong>DSH Vacuum</strong>
        <nav>
          {(["sessions", "space", "settings"] as const).map((name) => (
            <button
              key={name}
              type="button"
              aria-current={name === page.value ? "page" : undefined}
              onClick={() => {
                page.value = name;
              }}
            >
              {t().pages[name]}
            </button>
          ))}
        </nav>
        <HomeChoice />
      </header>
      <main key={`${page.value} ${homePath.value}`}>
        <HomeProblem />
        <Page />
      </main>
      <footer class="bottom">
        <Working />
        <NextRun />
      </footer>
      <Messages />
      <Dialogs />
    </>
  );
}

function Page() {
  const [error, retry] = useErrorBoundary();
  if (error) {
    return (
      <Empty icon={CircleAlert} title={t().pageFailed} says={explained(error)}>
        <button type="button" onClick={retry}>
          {t().sessions.refresh}
        </button>
      </Empty>
    );
  }
  const Chosen =
    homePath.value === undefined && page.value !== "settings" ? NoHome : PAGES[page.value];
  return <Chosen />;
}

function HomeProblem() {
  const { home, listProblem } = status.value;
  // The pages themselves tell of a home that cannot be reached.
  const problem = home?.reachable && home.problem;
  if (!problem) return listProblem && <Note tone="danger" says={listProblem} />;
  const says = { what: `${t().stopped} ${problem.what}`, next: problem.next };
  const reveal = (
    <Action anyTime onAct={() => call("reveal_settings", {})}>
      {t().settings.reveal}
    </Action>
  );
  return <Note tone="danger" says={says} beside={reveal} />;
}

function HomeChoice() {
  const { homes, home, demo } = status.value;
  if (demo) {
    return (
      <span class="badge" data-tone="wait">
        {t().demo}
      </span>
    );
  }
  if (homes.length < 2) {
    return (
      <span class="muted clip" title={t().homes.one}>
        {home?.path}
      </span>
    );
  }
  return (
    <select
      aria-label={t().homes.one}
      value={home?.path}
      disabled={busy.value}
      onChange={(event) => call("show_home", { home: event.currentTarget.value }).catch(showError)}
    >
      {homes.map(({ path }) => (
        <option key={path} value={path}>
          {path}
        </option>
      ))}
    </select>
  );
}
