import type { LucideIcon } from "lucide-preact";

interface Props {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
  disabled?: boolean;
}

/** A button that shows only an icon, and has its name as a tooltip. */
export function IconButton({ icon: Icon, label, ...rest }: Props) {
  return (
    <button type="button" class="plain" title={label} aria-label={label} {...rest}>
      <Icon />
    </button>
  );
}
