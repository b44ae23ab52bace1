// Who takes one seat, in the set-up form.

import { recall } from "../app/storage";
import { capitalised } from "../ui/words";
import type { Lobby, Player, Update } from "../wire";
import { Ladder, levelOf } from "./Ladder";

const FIRST_LEVEL = 2;
const [HERE, FRIEND, LADDER] = ["person", "friend", "bot"];

export const PERSON: Player = { name: "", bot: null, open: false, seat: null };

const botAt = ({ ladder }: Lobby, level: number): Player => ({
  ...PERSON,
  bot: (ladder[level - 1] ?? ladder[0])?.bot ?? null,
});

/** At the level that this browser's player has climbed to in the game. */
export const usualBot = (lobby: Lobby, game: string) =>
  botAt(lobby, recall("levels")[game] ?? FIRST_LEVEL);

/** An agent's name has a colon, as in module:factory. */
export const botName = ({ ladder }: Lobby, bot: string) =>
  ladder.find((level) => level.bot === bot)?.name ??
  (bot.includes(":") ? bot : `${capitalised(bot)} bot`);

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
  game: string;
  place: number;
  player: Player;
  /** Those of the series who could take this place. */
  known: Player[];
  needsName: boolean;
  onChange(player: Player): void;
}

export function PlayerFields({ lobby, game, place, player, known, needsName, onChange }: Props) {
  const kindOf = ({ seat, open, bot }: Player) =>
    seat !== null
      ? `seat ${seat}`
      : open
        ? FRIEND
        : levelOf(lobby.ladder, bot)
          ? LADDER
          : (bot ?? HERE);
  const kind = kindOf(player);
  const choices = [...known, PERSON, { ...PERSON, open: true }, usualBot(lobby, game)];
  return (
    <>
      <select
        aria-label={`Who is player ${place + 1}`}
        value={kind}
        onChange={({ currentTarget: { value } }) =>
          onChange(choices.find((each) => kindOf(each) === value) ?? { ...PERSON, bot: value })
        }
      >
        {known.map((each) => (
          <option key={each.seat} value={kindOf(each)}>
            {each.name}
          </option>
        ))}
        <option value={HERE}>Person here</option>
        <option value={FRIEND}>Friend, by link</option>
        <option value={LADDER}>Bot</option>
        {lobby.other_bots.map((bot) => (
          <option key={bot} value={bot}>
            {botName(lobby, bot)}
          </option>
        ))}
      </select>
      {levelOf(lobby.ladder, player.bot) > 0 && (
        <Ladder
          label={`Level of player ${place + 1}`}
          ladder={lobby.ladder}
          level={levelOf(lobby.ladder, player.bot)}
          onChange={(level) => onChange(botAt(lobby, level))}
        />
      )}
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
