"""Both games as the rules describe them, played straight through. They share no code with `mexico`.

Each is a generator. It yields whose turn it is with what they may do, and is sent what they did.
"""

ORDER = [31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65, 11, 22, 33, 44, 55, 66, 21]
rank = ORDER.index


def number(first, second):
    return 10 * max(first, second) + min(first, second)


class Table:
    def __init__(self, players, rules):
        self.players, self.rules, self.by_points = players, rules, rules.scoring == "points"
        self.score = dict.fromkeys(players, 0 if self.by_points else rules.lives)
        self.out, self.rounds = [], 0

    def living(self, first):
        at = self.players.index(first)
        seats = self.players[at:] + self.players[:at]
        return [player for player in seats if self.by_points or self.score[player]]

    def lose(self, losers, stake):
        self.rounds += 1
        for loser in losers:
            left = self.score[loser] + stake if self.by_points else self.score[loser] - stake
            self.score[loser] = max(left, 0)
        self.out.append([loser for loser in losers if not self.by_points and not self.score[loser]])

    def is_over(self):
        if self.by_points:
            return 0 < self.rules.rounds == self.rounds
        return len(self.living(self.players[0])) == 1

    def places(self):
        lasted = {p: at for at, group in enumerate(self.out) for p in group}
        merit = {p: -self.score[p] if self.by_points else lasted.get(p, 1e9) for p in self.players}
        return {p: 1 + sum(other > merit[p] for other in merit.values()) for p in self.players}


def mexico(table):
    """Offers (player, faces that may be kept, whether they may stand); takes (dice, kept, gift)."""
    rules, leader, knight = table.rules, table.players[0], None
    while not table.is_over():
        scores, limit, is_limited = {}, 3, False
        for player in table.living(leader):
            used, score, keepable = 0, None, []
            while used < limit:
                move = yield player, keepable, score is not None
                if move == "stand":
                    break
                (first, second), kept, gift = move
                score = number(first, second)
                if table.by_points and rules.knight and first == second:
                    knight = player if first == 1 else knight
                    if first > 1 and knight:
                        table.score[knight] += first
                if gift:
                    table.score[gift] += 1
                faces = [second] if kept else [first, second]
                allowed = {"none": (), "low": (1, 2), "any": range(7)}[rules.keep]
                keepable = [face for face in faces if face in allowed and score != 31]
                if score == 31 and rules.free_31:
                    score = None
                    continue
                used += 1
                if score == 21 and rules.limit == "mexico" and not is_limited:
                    limit, is_limited = used, True
                lead = rank(score) - min(map(rank, scores.values()), default=99)
                if rules.auto_stand and (score == 21 or lead >= (rules.tie != "first")):
                    break
            if not scores and rules.limit == "leader":
                limit = used
            scores[player] = score
        mexicos = [*scores.values()].count(21)
        stakes = {"one": 1, "double": 1 + (mexicos > 0), "redouble": 2**mexicos, "add": 1 + mexicos}
        losers, stake = lowest(scores), stakes[rules.stakes]
        while len(losers) > 1 and rules.tie == "roll_off":
            scores = {}
            for player in losers:
                scores[player] = number(*(yield player, None, False)[0])
            losers = lowest(scores)
        losers = losers[:1] if rules.tie == "first" else losers
        all_lose = len(losers) == len(table.living(leader)) and not table.by_points
        if all_lose and all(table.score[loser] <= stake for loser in losers):
            continue
        table.lose(losers, stake)
        following = table.players[(table.players.index(leader) + 1) % len(table.players)]
        leader = table.living(losers[0] if rules.next_leader == "loser" else following)[0]


def lowest(scores):
    return [player for player in scores if rank(scores[player]) == min(map(rank, scores.values()))]


def maexchen(table):
    """Offers (player, legal claims, the claim); takes a claim, "concede", or the lifted dice."""
    player = table.players[0]
    while not table.is_over():
        claimer = claim = None
        while True:
            least = 0 if claim is None else rank(claim) + (not table.rules.equal_claim)
            move = yield player, [] if claim == 21 else ORDER[least:], claim
            if move not in ORDER:
                break
            claimer, claim, player = player, move, table.living(player)[1]
        is_lie = move != "concede" and rank(number(*move)) < rank(claim)
        loser = claimer if is_lie else player
        table.lose([loser], 2 if claim == 21 and move != "concede" else 1)
        player = table.living(loser)[0]
