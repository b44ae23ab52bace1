// Who takes one seat, in the set-up form.

import { capitalised } from "../ui/words";
import type { Lobby, Player, SeatFace } from "../wire";

const USUAL_BOT = "medium";
const [HERE, FRIEND, SAME] = ["person", "friend", "same"];

export const PERSON: Player = { name: "", bot: null, open: false, seat: null, hints: false };
export const BOT: Player = { ...PERSON, bot: USUAL_BOT };

/** A user's own agent is named module:factory. */
export const botName = (bot: string) => (bot.includes(":") ? bot : `${capitalised(bot)} bot`);

/** The seats of the last game: those who are still here, then the other people, then the bots. */
export function carriedOver(last: SeatFace[]): Player[] {
  const rank = (face: SeatFace) => (face.connected ? 0 : face.bot ? 2 : 1);
  return [...last.entries()]
    .sort(([, a], [, b]) => rank(a) - rank(b))
    .map(([seat, { name, bot }]) => ({ ...PERSON, name, bot, seat }));
}

interface Props {
  lobby: Lobby;
  place: number;
  player: Player;
  /** Who had this place when the form opened. */
  was: Player;
  needsName: boolean;
  onChange(player: Player): void;
}

export function PlayerFields({ lobby, place, player, was, needsName, onChange }: Props) {
  const kind = player.seat !== null ? SAME : player.open ? FRIEND : (player.bot ?? HERE);
  const kinds = { [SAME]: was, [HERE]: PERSON, [FRIEND]: { ...PERSON, open: true } };
  return (
    <>
      <select
        aria-label={`Who is player ${place + 1}`}
        value={kind}
        onChange={({ currentTarget: { value } }) =>
          onChange(kinds[value] ?? { ...BOT, bot: value })
        }
      >
        {was.seat !== null && <option value={SAME}>{was.name}</option>}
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
