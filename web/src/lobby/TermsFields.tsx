// Whether a table is rated, and how long it waits for its people.

import { Choice } from "../ui/Choice";
import { asSpan, counted } from "../ui/words";
import type { GameCard, Lobby, Player } from "../wire";
import type { Terms } from "./draft";
import { levelOf } from "./Ladder";

const DAYS = [0, 1, 3, 7];
const [CASUAL, RATED] = ["Casual", "Rated"];
const [WAIT, STAND_IN] = ["Wait for them", "Allow a bot"];

const paceName = (days: number) => (days ? counted(days, "day") : "Live");

/** Which of the terms these players have a choice about. */
export function openTerms(lobby: Lobby, game: GameCard, players: Player[]) {
  const people = players.filter(({ bot }) => !bot);
  const here = people.filter(({ open, seat }) => !open && seat === null);
  const isRatable = ({ bot }: Player) =>
    !bot || (game.has_rated_bots && levelOf(lobby.ladder, bot));
  return {
    isRemote: people.length > 1 && here.length < people.length,
    mayRate: players.length > 1 && people.length > 0 && here.length < 2 && players.every(isRatable),
  };
}

type Open = ReturnType<typeof openTerms>;

export const termsInForce = (terms: Terms, { isRemote, mayRate }: Open): Terms => ({
  allows_stand_ins: terms.allows_stand_ins,
  is_rated: terms.is_rated && mayRate,
  days_a_turn: isRemote ? terms.days_a_turn : 0,
});

/** What a table's terms mean, for those who set it up and those who sit down. */
export function termsInWords(terms: Terms, ratedTurnSeconds: number): string {
  const { is_rated, days_a_turn: days, allows_stand_ins } = terms;
  const turn = `Each turn has ${days ? counted(days, "day") : asSpan(ratedTurnSeconds)}.`;
  if (is_rated)
    return `No hints or undo. ${turn} Whoever takes longer loses, even if they have left.`;
  if (days) return `${turn} After that, the others may seat a bot.`;
  return allows_stand_ins
    ? "A bot may stand in for anyone who is away for 30 seconds."
    : "This table waits for anyone who is away.";
}

interface Props {
  lobby: Lobby;
  open: Open;
  terms: Terms;
  onChange(terms: Terms): void;
}

export function TermsFields({ lobby, open, terms: chosen, onChange }: Props) {
  const terms = termsInForce(chosen, open);
  const words = termsInWords(terms, lobby.rated_turn_seconds);
  const { is_rated, days_a_turn } = terms;
  return (
    <>
      {open.mayRate && (
        <Choice
          label="Rating"
          help={is_rated ? words : undefined}
          choices={[CASUAL, RATED]}
          value={is_rated ? RATED : CASUAL}
          onChange={(choice) => onChange({ ...chosen, is_rated: choice === RATED })}
        />
      )}
      {open.isRemote && (
        <div class="stacked">
          <Choice
            label="Time for a turn"
            help={days_a_turn && !is_rated ? words : undefined}
            choices={DAYS.map(paceName)}
            value={paceName(days_a_turn)}
            onChange={(choice) =>
              onChange({ ...chosen, days_a_turn: DAYS.find((d) => paceName(d) === choice) ?? 0 })
            }
          />
        </div>
      )}
      {open.isRemote && !is_rated && !days_a_turn && (
        <div class="stacked">
          <Choice
            label="If someone is away"
            help={words}
            choices={[WAIT, STAND_IN]}
            value={terms.allows_stand_ins ? STAND_IN : WAIT}
            onChange={(choice) => onChange({ ...chosen, allows_stand_ins: choice === STAND_IN })}
          />
        </div>
      )}
    </>
  );
}
