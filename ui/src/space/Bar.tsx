// One bar that is split into coloured parts by their size, with its legend.

import type { PartSize } from "../bindings";
import { size } from "../format";
import { t } from "../text";

type Share = Pick<PartSize, "part" | "bytes">;

export function describe(parts: Share[]): string {
  return parts.map(({ part, bytes }) => `${t().space.parts[part].name} ${size(bytes)}`).join(" · ");
}

export function Bar({ parts }: { parts: Share[] }) {
  return (
    <>
      <div class="stacked">
        {parts.map(({ part, bytes }) => (
          <div key={part} data-part={part} style={{ flexGrow: bytes }} />
        ))}
      </div>
      <ul class="legend">
        {parts.map(({ part, bytes }) => (
          <li key={part} class="inline" title={t().space.parts[part].help}>
            <span class="swatch" data-part={part} />
            <span class="muted">{t().space.parts[part].name}</span>
            <b class="number">{size(bytes)}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
