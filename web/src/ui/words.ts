import type { Update } from "../wire";

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

/** The server calls the only person at a table this, unless they gave a name. */
export const YOU = "You";

export const possessive = (name: string) => (name === YOU ? "Your" : `${name}’s`);

export const range = (length: number) => Array.from({ length }, (_, index) => index);

export const asDay = (day: Date) => day.toLocaleDateString([], { day: "numeric", month: "short" });

export function asMinutes(seconds: number): string {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function headline({ view, seats, bests }: Update): string {
  const winners = view.winners.map((seat) => {
    const { name = "", presence } = seats[seat] ?? {};
    return presence === "resigned" ? `${possessive(name)} bot` : name;
  });
  if (seats.length === 1) return bests[0]?.is_this_game ? "A new best!" : "Game over!";
  if (winners.length === seats.length) return "It’s a tie!";
  return winners.length ? `${listed(winners)} won!` : "It’s a draw.";
}

/** A refusal as a sentence. A player who touched the board never saw the move's notation. */
export const ruleIn = (refusal: string) =>
  `${capitalised(refusal.replace(/^cannot play '[^']*': /, "").replace(/\.$/, ""))}.`;
