// biome-ignore-all lint/a11y/useSemanticElements: a table cannot hold only the rows that are in view
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active row
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys for its rows

import { useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp, ChevronRight, CornerDownRight } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { folderName, fromTo, size } from "../format";
import { t } from "../text";
import { labelOf, toneOf } from "./label";
import type { Column, NestedRow } from "./rows";
import * as view from "./view";

const HEAD_PX = 34;
const ROW_PX = 52;
const SPARE_ROWS = 6;
const COLUMNS: Column[] = ["title", "project", "modified", "size"];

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
  const span = Math.ceil(height.value / ROW_PX) + 2 * SPARE_ROWS;
  const first = Math.max(
    0,
    Math.min(Math.floor(top.value / ROW_PX) - SPARE_ROWS, shown.length - span),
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
        event.target === event.currentTarget && onKey(event, event.currentTarget)
      }
    >
      <Head />
      <div
        class="rows"
        role="rowgroup"
        style={{ height: `${shown.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` }}
      >
        {drawn.map((placed, offset) => (
          <Line key={placed.row.key} {...placed} index={first + offset} />
        ))}
      </div>
    </div>
  );
}

function onKey(event: KeyboardEvent, list: HTMLElement): void {
  const shown = view.shown.value;
  const at = shown.findIndex(({ row }) => row.key === view.cursor.value);
  const page = Math.floor((list.clientHeight - HEAD_PX) / ROW_PX);
  const targets: Record<string, number> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    PageDown: at + page,
    PageUp: at - page,
    Home: 0,
    End: shown.length,
    Enter: at,
    " ": at,
    ArrowRight: at,
    ArrowLeft: at,
  };
  const index = Math.max(0, Math.min(targets[event.key] ?? Number.NaN, shown.length - 1));
  const nested = shown[index];
  if (!nested) return;
  const { row } = nested;
  event.preventDefault();
  view.cursor.value = row.key;
  if (event.key === "Enter") view.showsDetails.value = true;
  if (event.key === " " && !view.earlier.value) view.toggleTick(nested);
  if (event.key === "ArrowRight") view.setOpen(row, true);
  if (event.key === "ArrowLeft") view.setOpen(row, false);
  const lowest = (index + 1) * ROW_PX + HEAD_PX - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), index * ROW_PX);
}

function Head() {
  const { column: sorted, descending } = view.order.value;
  const matching = view.matching.value;
  const hasTicks = view.ticked.value.length > 0;
  const isAllTicked = matching.every((row) => view.ticks.value.has(row.key));
  const tickAll = () => view.setTicks(isAllTicked ? view.ticked.value : matching, !isAllTicked);
  const sortBy = (column: Column) => {
    const largestFirst = column !== "title" && column !== "project";
    view.order.value = { column, descending: column === sorted ? !descending : largestFirst };
  };
  const direction = descending ? "descending" : "ascending";
  return (
    <div class="row head" role="row" aria-rowindex={1} style={{ height: `${HEAD_PX}px` }}>
      <div role="columnheader">
        <input
          type="checkbox"
          aria-label={t().sessions.selectAll}
          disabled={view.earlier.value !== null}
          checked={isAllTicked}
          indeterminate={hasTicks && !isAllTicked}
          onChange={tickAll}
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

function Line({ index, ...nested }: NestedRow & { index: number }) {
  const { row, depth } = nested;
  const { session, saving } = row;
  const words = t().sessions;
  const { label, sentence } = labelOf(row);
  const isTicked = view.ticks.value.has(row.key);
  const open = ({ target }: MouseEvent) => {
    view.cursor.value = row.key;
    if (!(target as Element).closest("input, button")) view.showsDetails.value = true;
  };
  return (
    <div
      id={`row-${index}`}
      class="row"
      role="row"
      aria-rowindex={index + 2}
      aria-selected={isTicked}
      data-current={row.key === view.cursor.value}
      data-tone={toneOf(row)}
      style={{ height: `${ROW_PX}px` }}
      onClick={open}
    >
      <div role="gridcell">
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label={words.select(row.title)}
          disabled={view.earlier.value !== null}
          checked={isTicked}
          onChange={() => view.toggleTick(nested)}
        />
      </div>
      <div
        class="name"
        role="gridcell"
        style={{ paddingLeft: `${Math.min(Math.max(depth - 1, 0), 4) * 22}px` }}
      >
        {depth > 0 && <CornerDownRight role="img" aria-label={words.subagent} />}
        <div class="grow">
          <div class="inline">
            <span class="title clip" title={row.title}>
              {row.title}
            </span>
            {row.isDangerous && (
              <span class="badge" data-tone="warn">
                {words.dangerous}
              </span>
            )}
            <Fold {...nested} />
          </div>
          <div class="outcome clip" title={sentence}>
            <b>{label}</b> {sentence}
          </div>
        </div>
      </div>
      <div class="project clip muted" role="gridcell" title={session?.project ?? undefined}>
        {folderName(session?.project ?? "")}
      </div>
      <div class="modified clip muted" role="gridcell">
        {session && t().time.relative(session.modifiedMs)}
      </div>
      <div class="size number" role="gridcell">
        {saving ? fromTo(saving.bytesBefore, saving.bytesAfter) : row.bytes > 0 && size(row.bytes)}
        {saving && (
          <div class="shrink">
            <div style={{ width: `${(100 * saving.bytesAfter) / saving.bytesBefore}%` }} />
          </div>
        )}
      </div>
    </div>
  );
}

/** Shows or hides a parent's subagent sessions. */
function Fold({ row, subagents }: NestedRow) {
  if (subagents.length === 0) return null;
  const isOpen = view.isOpen(row);
  return (
    <button
      type="button"
      class="plain fold"
      tabIndex={-1}
      aria-expanded={isOpen}
      data-tone={subagents.some((it) => it.state === "needs-fix") ? "danger" : "plain"}
      onClick={() => view.setOpen(row, !isOpen)}
    >
      <ChevronRight />
      {t().sessions.subagents(subagents.length)}
    </button>
  );
}
