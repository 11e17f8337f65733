// biome-ignore-all lint/a11y/useSemanticElements: a table cannot hold only the rows that are in view
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active row
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys for its rows

import { useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp, CornerDownRight } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { folderName, fromTo } from "../format";
import { t } from "../text";
import { type Column, formatOf, type Placed } from "./rows";
import { standing } from "./standing";
import * as view from "./view";

const HEAD = 34;
const ROW = 52;
const SPARE_ROWS = 6;
const COLUMNS: Column[] = ["title", "project", "modified", "format", "size"];

/** Draws only the rows in view, so ten thousand cost no more than ten. */
export function List() {
  const element = useRef<HTMLDivElement>(null);
  const top = useSignal(0);
  const height = useSignal(window.innerHeight);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      height.value = window.innerHeight;
    });
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  const arrangement = [view.order.value, view.filter.value, view.query.value, view.earlier.value];
  useEffect(() => element.current?.scrollTo(0, 0), arrangement);

  const shown = view.shown.value;
  const span = Math.ceil(height.value / ROW) + 2 * SPARE_ROWS;
  const first = Math.max(
    0,
    Math.min(Math.floor(top.value / ROW) - SPARE_ROWS, shown.length - span),
  );
  const drawn = shown.slice(first, first + span);
  const active = drawn.findIndex(({ row }) => row.key === view.cursor.value);
  return (
    <div
      ref={element}
      class="list"
      role="grid"
      tabIndex={0}
      aria-label={t().pages.sessions}
      aria-rowcount={shown.length + 1}
      aria-multiselectable
      aria-activedescendant={active < 0 ? undefined : `row-${first + active}`}
      onScroll={(event) => {
        top.value = event.currentTarget.scrollTop;
      }}
      onKeyDown={(event) =>
        event.target === event.currentTarget && press(event, event.currentTarget)
      }
    >
      <Head />
      <div
        class="rows"
        role="rowgroup"
        style={{ height: `${shown.length * ROW}px`, paddingTop: `${first * ROW}px` }}
      >
        {drawn.map((placed, offset) => (
          <Line key={placed.row.key} {...placed} index={first + offset} />
        ))}
      </div>
    </div>
  );
}

function press(event: KeyboardEvent, list: HTMLElement): void {
  const shown = view.shown.value;
  const at = shown.findIndex(({ row }) => row.key === view.cursor.value);
  const page = Math.floor((list.clientHeight - HEAD) / ROW);
  const targets: Record<string, number> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + page,
    PageUp: at - page,
    Home: 0,
    End: shown.length,
    Enter: at,
    " ": at,
  };
  const index = Math.max(0, Math.min(targets[event.key] ?? Number.NaN, shown.length - 1));
  const row = shown[index]?.row;
  if (!row) return;
  event.preventDefault();
  view.cursor.value = row.key;
  if (event.key === "Enter") view.showsDetails.value = true;
  if (event.key === " " && !view.earlier.value) view.toggle(row);
  const lowest = (index + 1) * ROW + HEAD - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), index * ROW);
}

function Head() {
  const { column: sorted, descending } = view.order.value;
  const [selected, shown] = [view.selected.value, view.shown.value];
  const selectAll = () => {
    view.selection.value = new Set(selected.length > 0 ? [] : shown.map(({ row }) => row.key));
  };
  const sortBy = (column: Column) => {
    const largestFirst = column !== "title" && column !== "project";
    view.order.value = { column, descending: column === sorted ? !descending : largestFirst };
  };
  const direction = descending ? "descending" : "ascending";
  return (
    <div class="row head" role="row" aria-rowindex={1} style={{ height: `${HEAD}px` }}>
      <div role="columnheader">
        <input
          type="checkbox"
          aria-label={t().sessions.selectAll}
          disabled={view.earlier.value !== null}
          checked={selected.length > 0 && selected.length === shown.length}
          indeterminate={selected.length > 0 && selected.length < shown.length}
          onChange={selectAll}
        />
      </div>
      {COLUMNS.map((column) => (
        <div
          key={column}
          class={column}
          role="columnheader"
          aria-sort={column === sorted ? direction : undefined}
        >
          <button type="button" class="plain" onClick={() => sortBy(column)}>
            {t().sessions.columns[column]}
            {column === sorted && (descending ? <ArrowDown /> : <ArrowUp />)}
          </button>
        </div>
      ))}
    </div>
  );
}

function Line({ row, depth, index }: Placed & { index: number }) {
  const { session, before, after } = row;
  const { tone, label, sentence } = standing(row);
  const [isSelected, format] = [view.selection.value.has(row.key), formatOf(row)];
  const open = (event: MouseEvent) => {
    view.cursor.value = row.key;
    if (!(event.target instanceof HTMLInputElement)) view.showsDetails.value = true;
  };
  return (
    <div
      id={`row-${index}`}
      class="row"
      role="row"
      aria-rowindex={index + 2}
      aria-selected={isSelected}
      data-current={row.key === view.cursor.value}
      data-tone={tone}
      style={{ height: `${ROW}px` }}
      onClick={open}
    >
      <div role="gridcell">
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label={t().sessions.select(row.title)}
          disabled={view.earlier.value !== null}
          checked={isSelected}
          onChange={() => view.toggle(row)}
        />
      </div>
      <div
        class="name"
        role="gridcell"
        style={{ paddingLeft: `${Math.min(Math.max(depth - 1, 0), 4) * 22}px` }}
      >
        {depth > 0 && <CornerDownRight role="img" aria-label={t().sessions.subagent} />}
        <div class="grow">
          <div class="title clip" title={row.title}>
            {row.title}
          </div>
          <div class="outcome clip" title={sentence}>
            {label && <b>{label}</b>} {sentence}
          </div>
        </div>
      </div>
      <div class="project clip muted" role="gridcell" title={session?.project ?? undefined}>
        {folderName(session?.project ?? "")}
      </div>
      <div class="modified clip muted" role="gridcell">
        {session && t().time.relative(session.modifiedMs)}
      </div>
      <div class="format muted" role="gridcell">
        {format !== undefined && `v${format}`}
      </div>
      <div class="size number" role="gridcell">
        {before > 0 && fromTo(before, after)}
        {after < before && (
          <div class="shrink">
            <div style={{ width: `${(100 * after) / before}%` }} />
          </div>
        )}
      </div>
    </div>
  );
}
