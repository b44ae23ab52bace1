import "./practice.css";
import { link, useTitle } from "../app/routes";
import { artOf } from "../board/game";
import { practise } from "../net/api";
import { Bar } from "../ui/Bar";
import { Notice } from "../ui/Notice";
import type { GameCard } from "../wire";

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
