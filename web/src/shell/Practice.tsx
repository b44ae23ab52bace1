import "./practice.css";
import type { GameCard } from "../wire";
import { practise } from "./api";
import { Bar } from "./Bar";
import { artOf } from "./game";
import { Notice } from "./Notice";
import { link, useTitle } from "./routes";

export function Practice({ game }: { game: GameCard | undefined }) {
  const Page = game?.has_practice ? artOf(game.name)?.Practice : undefined;
  useTitle(game ? `${game.title} warm-up` : "");

  if (!game || !Page) return <Notice text="That game has no warm-up." />;
  return (
    <main class="practice">
      <Bar title={`${game.title} warm-up`} />
      <Page ask={(question) => practise(game.name, question)} />
    </main>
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
