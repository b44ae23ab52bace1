import type { GameCard } from "../wire";

const FLAG_WORDS: Record<string, string> = { true: "yes", false: "no" };

/** Those that a table uses, for everyone who joins it. */
export function HouseRules({ game, used }: { game: GameCard; used: Record<string, string> }) {
  const fields = game.fields.filter(({ key }) => key in used);
  if (!fields.length) return null;
  return (
    <div class="terms house-rules">
      <b>House rules, so this game is not rated</b>
      {fields.map(({ key, label, help }) => {
        const value = used[key] ?? "";
        return (
          <p key={key}>
            {label}: <b>{FLAG_WORDS[value] ?? value}</b>. <span class="small-print">{help}</span>
          </p>
        );
      })}
    </div>
  );
}
