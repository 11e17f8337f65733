import type { Part } from "../bindings";
import { size } from "../format";
import { t } from "../text";

export function describe(parts: [Part, number][]): string {
  return parts.map(([part, bytes]) => `${t().space.parts[part].name} ${size(bytes)}`).join(" · ");
}

export function Bar({ parts }: { parts: [Part, number][] }) {
  return (
    <div class="stacked" role="img" aria-label={describe(parts)}>
      {parts.map((part) => (
        <div
          key={part[0]}
          data-part={part[0]}
          title={describe([part])}
          style={{ flexGrow: part[1] }}
        />
      ))}
    </div>
  );
}
