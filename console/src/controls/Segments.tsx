// A few buttons side by side, of which one is pressed.

export interface Segment<T> {
  value: T;
  text: string;
  hint?: string;
  isDisabled?: boolean;
}

interface Props<T> {
  label: string;
  segments: Segment<T>[];
  chosen: T;
  onChoose: (value: T) => void;
}

export function Segments<T extends string | number>({ label, segments, chosen, onChoose }: Props<T>) {
  return (
    <fieldset className="segments" aria-label={label}>
      {segments.map(({ value, text, hint, isDisabled }) => (
        <button
          key={value}
          type="button"
          title={hint}
          disabled={isDisabled}
          aria-pressed={value === chosen}
          onClick={() => onChoose(value)}
        >
          <span className="clipped">{text}</span>
        </button>
      ))}
    </fieldset>
  );
}
