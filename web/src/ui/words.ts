export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

/** The label of a page's own seat, if its player gave no name. No player can take it as a name. */
export const YOU = "You";

export const possessive = (name: string) => (name === YOU ? "Your" : `${name}’s`);

export const range = (length: number) => Array.from({ length }, (_, index) => index);

export const asDay = (day: Date) => day.toLocaleDateString([], { day: "numeric", month: "short" });

export function asMinutes(seconds: number): string {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** A day as the server writes it, such as 2026-12-30. */
export const asStoredDay = (day: string) => asDay(new Date(`${day}T12:00`));

/** In the largest unit that there are two of. */
export function asSpan(seconds: number): string {
  const hours = Math.round(seconds / 3600);
  if (hours >= 48) return counted(Math.round(hours / 24), "day");
  if (hours >= 2) return counted(hours, "hour");
  return seconds > 90 ? counted(Math.round(seconds / 60), "minute") : `${Math.ceil(seconds)} s`;
}
