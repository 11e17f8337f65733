import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../text";

const AT_FIRST = 8;
const MORE = 100;

/** A list that may be very long, shown a part at a time. */
export function Capped<T>({ items, draw }: { items: T[]; draw: (item: T) => ComponentChildren }) {
  const [limit, setLimit] = useState(AT_FIRST);
  return (
    <>
      {items.slice(0, limit).map(draw)}
      {items.length > limit && (
        <div class="entry">
          <button type="button" class="link" onClick={() => setLimit(limit + MORE)}>
            {t().space.more(items.length - limit)}
          </button>
        </div>
      )}
    </>
  );
}
