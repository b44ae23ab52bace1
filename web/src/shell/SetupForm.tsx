import "./form.css";
import { useState } from "preact/hooks";
import type { FormField, GameCard, Lobby, Player } from "../wire";
import { openTable } from "./api";
import { Choice } from "./Choice";
import { Dialog } from "./Dialog";
import { Field, isPerSeat, SeatField } from "./fields";
import { recall } from "./memory";
import { PracticeLink } from "./Practice";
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
  const [mode, setMode] = useState(game.modes[0]);
  const [chosen, setChosen] = useState<Record<string, string>>({});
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
  const fields = game.fields.filter(
    ({ key, least_players }) => mode?.fixed[key] === undefined && count >= least_players,
  );
  const bound = (field: FormField) => {
    const { key } = field;
    const usual = people === count ? field.default_without_bots : field.default;
    return {
      field,
      value: mode?.fixed[key] ?? chosen[key] ?? mode?.suggested[key] ?? usual,
      onChange: (value: string) => setChosen({ ...chosen, [key]: value }),
    };
  };

  function start(event: Event) {
    event.preventDefault();
    const options = game.fields.map((field) => {
      const { value } = bound(field);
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
        {mode && (
          <div class="stacked">
            <Choice
              label="Game"
              help={mode.help}
              choices={game.modes.map(({ name }) => name)}
              value={mode.name}
              onChange={(name) => setMode(game.modes.find((other) => other.name === name))}
            />
          </div>
        )}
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
              {fields.filter(isPerSeat).map((field) => (
                <SeatField key={field.key} place={place} {...bound(field)} />
              ))}
            </fieldset>
          ))}
          {fields.filter(isPerSeat).map(({ key, label, help }) => (
            <p key={key} class="small-print">
              <b>{label}:</b> {help}
            </p>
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
        {fields.map((field) => (
          <Field key={field.key} hasPeople={people > 0} {...bound(field)} />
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
        <PracticeLink game={game} />
      </div>
    </Dialog>
  );
}
