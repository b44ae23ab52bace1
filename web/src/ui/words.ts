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
