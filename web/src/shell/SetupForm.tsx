import "./form.css";
import { useState } from "preact/hooks";
import type { GameCard, Lobby, Player } from "../wire";
import { openTable } from "./api";
import { Choice } from "./Choice";
import { Dialog } from "./Dialog";
import { Field, isPerSeat, SeatField } from "./fields";
import { recall } from "./memory";
import { capitalised, range, YOU } from "./words";

const USUAL_BOT = "medium";
const PERSON = "person";
const RANDOM = "random";

interface Props {
  game: GameCard;
  lobby: Lobby;
  onClose(): void;
}

export function SetupForm({ game, lobby, onClose }: Props) {
  const [count, setCount] = useState(game.least_players);
  const [everyone, setEveryone] = useState<Player[]>(
    range(game.most_players).map((place) => ({ name: "", bot: place ? USUAL_BOT : null })),
  );
  const [chosenFirst, setFirst] = useState<number | null>(null);
  const [values, setValues] = useState(
    Object.fromEntries(game.fields.map((field) => [field.key, field.default])),
  );
  const [problem, setProblem] = useState("");

  const players = everyone.slice(0, count);
  const people = players.filter((player) => !player.bot).length;
  const first = chosenFirst !== null && chosenFirst < count ? chosenFirst : null;
  const usualName = ({ bot }: Player, place: number) => {
    if (bot) return `${capitalised(bot)} bot`;
    return people === 1 ? YOU : `Player ${place + 1}`;
  };
  const change = (place: number, news: Partial<Player>) =>
    setEveryone(everyone.map((player, at) => (at === place ? { ...player, ...news } : player)));
  const bound = (key: string) => ({
    value: values[key] ?? "",
    onChange: (value: string) => setValues({ ...values, [key]: value }),
  });

  function start(event: Event) {
    event.preventDefault();
    const options = game.fields.map((field) => {
      const { value } = bound(field.key);
      return [field.key, isPerSeat(field) ? value.split(",").slice(0, count).join() : value];
    });
    openTable({
      game: game.name,
      players,
      first,
      options: Object.fromEntries(options),
      pace: recall("pace"),
    }).catch((error: Error) => setProblem(capitalised(error.message)));
  }

  return (
    <Dialog title={game.title} onClose={onClose}>
      <form id="setup" class="dialog-body" onSubmit={start}>
        {game.least_players < game.most_players && (
          <Choice<number>
            label="Players"
            choices={range(game.most_players + 1).slice(game.least_players)}
            value={count}
            onChange={setCount}
          />
        )}
        <div class="players">
          {players.map((player, place) => (
            <fieldset key={place} class="player" aria-label={`Player ${place + 1}`}>
              <select
                aria-label={`Who is player ${place + 1}`}
                value={player.bot ?? PERSON}
                onChange={({ currentTarget: { value } }) =>
                  change(place, { bot: value === PERSON ? null : value, name: "" })
                }
              >
                <option value={PERSON}>Person here</option>
                {lobby.bots.map((level) => (
                  <option key={level} value={level}>
                    {capitalised(level)} bot
                  </option>
                ))}
              </select>
              {!player.bot && (
                <input
                  aria-label={`Name of player ${place + 1}`}
                  placeholder="Name (optional)"
                  maxLength={lobby.longest_name}
                  value={player.name}
                  onInput={(event) => change(place, { name: event.currentTarget.value })}
                />
              )}
              {game.fields.filter(isPerSeat).map((field) => (
                <SeatField key={field.key} field={field} place={place} {...bound(field.key)} />
              ))}
            </fieldset>
          ))}
        </div>
        {count > 1 && (
          <label class="field">
            <b>Who starts</b>
            <select
              value={first ?? RANDOM}
              onChange={({ currentTarget: { value } }) =>
                setFirst(value === RANDOM ? null : Number(value))
              }
            >
              <option value={RANDOM}>Draw lots</option>
              {players.map((player, place) => (
                <option key={place} value={place}>
                  {player.name || usualName(player, place)}
                </option>
              ))}
            </select>
          </label>
        )}
        {game.fields.map((field) => (
          <Field key={field.key} field={field} hasPeople={people > 0} {...bound(field.key)} />
        ))}
      </form>
      <div class="dialog-actions">
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" form="setup" class="button primary" data-first>
          Start
        </button>
      </div>
    </Dialog>
  );
}
