// The editor of scripts.

export function ScriptEditor() {
  return null;
}
