/** A page on plain HTTP has no navigator.clipboard, and the old command works everywhere. */
export function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null): boolean {
  field?.select();
  return document.execCommand("copy");
}
