// What servt wrote into the page. `summary` is the report of --json.

export const { layout, summary, games } = JSON.parse(document.getElementById("data").textContent);

export const isReviewed = games.some((game) => game.review);

// Links use a game's number in its match. Merged matches share numbers, so later ones get "-2".
function indexGames() {
  const uses = new Map();
  games.forEach((game, index) => {
    game.number ||= index + 1;
    uses.set(game.number, (uses.get(game.number) ?? 0) + 1);
    game.id =
      uses.get(game.number) > 1 ? `${game.number}-${uses.get(game.number)}` : `${game.number}`;
  });
  games.sort((a, b) => a.number - b.number);
  return new Map(games.map((game) => [game.id, game]));
}

export const gamesById = indexGames();
