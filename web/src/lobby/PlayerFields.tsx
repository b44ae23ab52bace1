// Who takes one seat, in the set-up form.

import { capitalised } from "../ui/words";
import type { Lobby, Player, Update } from "../wire";

const USUAL_BOT = "medium";
const [HERE, FRIEND] = ["person", "friend"];

export const PERSON: Player = { name: "", bot: null, open: false, seat: null };
export const BOT: Player = { ...PERSON, bot: USUAL_BOT };

/** An agent's name has a colon, as in module:factory. */
export const botName = (bot: string) => (bot.includes(":") ? bot : `${capitalised(bot)} bot`);

/** The players of the series: those who are still here, the other people, and then the bots. */
export function carriedOver({ seats, bench }: Pick<Update, "seats" | "bench">): Player[] {
  const players = [...seats, ...bench].map(({ name, bot }, seat) => ({
    ...PERSON,
    name,
    bot,
    seat,
  }));
  const rank = ({ bot, seat }: (typeof players)[number]) => {
    if (seat >= seats.length) return 3;
    return seats[seat]?.connected ? 0 : bot ? 2 : 1;
  };
  return players.sort((a, b) => rank(a) - rank(b));
}

interface Props {
  lobby: Lobby;
  place: number;
  player: Player;
  /** Those of the series who could take this place. */
  known: Player[];
  needsName: boolean;
  onChange(player: Player): void;
}

export function PlayerFields({ lobby, place, player, known, needsName, onChange }: Props) {
  const kindOf = ({ seat, open, bot }: Player) =>
    seat !== null ? `seat ${seat}` : open ? FRIEND : (bot ?? HERE);
  const kind = kindOf(player);
  const choices = [...known, PERSON, { ...PERSON, open: true }];
  return (
    <>
      <select
        aria-label={`Who is player ${place + 1}`}
        value={kind}
        onChange={({ currentTarget: { value } }) =>
          onChange(choices.find((each) => kindOf(each) === value) ?? { ...BOT, bot: value })
        }
      >
        {known.map((each) => (
          <option key={each.seat} value={kindOf(each)}>
            {each.name}
          </option>
        ))}
        <option value={HERE}>Person here</option>
        <option value={FRIEND}>Friend, by link</option>
        {lobby.bots.map((bot) => (
          <option key={bot} value={bot}>
            {botName(bot)}
          </option>
        ))}
      </select>
      {kind === HERE && (
        <input
          aria-label={`Name of player ${place + 1}`}
          placeholder={needsName ? "Name" : "Name (optional)"}
          maxLength={lobby.longest_name}
          value={player.name}
          onInput={(event) => onChange({ ...player, name: event.currentTarget.value })}
        />
      )}
    </>
  );
}
