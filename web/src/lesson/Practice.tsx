import "./practice.css";
import { tempoOf } from "../app/preferences";
import { link, useTitle } from "../app/routes";
import { artFor, WithArt } from "../board/art";
import { World } from "../board/World";
import { practise } from "../net/api";
import { Bar } from "../ui/Bar";
import { Notice } from "../ui/Notice";
import type { GameCard } from "../wire";

export function Practice({ game }: { game: GameCard | undefined }) {
  useTitle(game ? `${game.title} warm-up` : "");
  if (!game?.has_practice) return <Notice text="That game has no warm-up." />;
  return (
    <WithArt game={game.name}>
      <WarmUp game={game} />
    </WithArt>
  );
}

function WarmUp({ game }: { game: GameCard }) {
  const Page = artFor(game.name).Practice;
  return (
    <World game={game.name} class="practice" tempo={tempoOf("normal")}>
      <Bar title={`${game.title} warm-up`} />
      {Page && <Page ask={(question) => practise(game.name, question)} />}
    </World>
  );
}

export function PracticeLink({ game }: { game: GameCard }) {
  if (!game.has_practice) return null;
  return (
    <a class="button warm-up" href={link("practice", game.name)}>
      Warm-up
    </a>
  );
}
