// The editor of parts.

export function PartsEditor() {
  return null;
}
