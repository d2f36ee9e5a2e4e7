import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
}

export function IconButton({ icon: Icon, label, shortcut, className = "quiet", ...rest }: Props) {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return (
    <button type="button" className={`icon ${className}`} aria-label={label} title={title} {...rest}>
      <Icon />
    </button>
  );
}
