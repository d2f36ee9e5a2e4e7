import { SearchIcon } from "lucide-react";
import type { ComponentProps } from "react";

interface Props extends ComponentProps<"input"> {
  label: string;
  onSeek: (sought: string) => void;
}

export function Search({ label, onSeek, ...rest }: Props) {
  return (
    <label className="search">
      <SearchIcon />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        autoComplete="off"
        onChange={(event) => onSeek(event.target.value)}
        {...rest}
      />
    </label>
  );
}
