// Plays Reversi against itself, by alpha-beta search with a table of known positions.
using System;
using System.Collections.Generic;

enum Side : byte { None, Black, White }

struct Move {
    public int Row, Column;
    public List<int> Flipped;
}

class Board {
    static readonly int[,] Steps = { { -1, -1 }, { -1, 0 }, { -1, 1 }, { 0, -1 }, { 0, 1 }, { 1, -1 }, { 1, 0 }, { 1, 1 } };
    static readonly int[,] Worth = { { 90, -20, 10, 5 }, { -20, -40, -2, -2 }, { 10, -2, 1, 1 }, { 5, -2, 1, 1 } };
    readonly Side[,] squares = new Side[8, 8];
    public ulong Key { get; private set; }

    public Board() {
        Put(3, 3, Side.White); Put(4, 4, Side.White); Put(3, 4, Side.Black); Put(4, 3, Side.Black);
    }

    public static Side Other(Side side) => side == Side.Black ? Side.White : Side.Black;
    static bool Inside(int row, int column) => row >= 0 && row < 8 && column >= 0 && column < 8;

    static ulong Mix(int square, Side side) {
        ulong bits = (ulong)(square * 3 + (int)side + 1) * 0x9E3779B97F4A7C15;
        return (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
    }

    void Put(int row, int column, Side side) {
        Key ^= Mix(row * 8 + column, squares[row, column]) ^ Mix(row * 8 + column, side);
        squares[row, column] = side;
    }

    public List<Move> Moves(Side side) {
        var moves = new List<Move>();
        for (int row = 0; row < 8; row++)
            for (int column = 0; column < 8; column++) {
                if (squares[row, column] != Side.None) continue;
                List<int> flipped = null;
                for (int way = 0; way < Steps.GetLength(0); way++) {
                    int down = Steps[way, 0], right = Steps[way, 1], r = row + down, c = column + right, length = 0;
                    while (Inside(r, c) && squares[r, c] == Other(side)) { r += down; c += right; length++; }
                    if (length == 0 || !Inside(r, c) || squares[r, c] != side) continue;
                    flipped = flipped ?? new List<int>();
                    for (int i = 1; i <= length; i++) flipped.Add((row + i * down) * 8 + column + i * right);
                }
                if (flipped != null) moves.Add(new Move { Row = row, Column = column, Flipped = flipped });
            }
        moves.Sort((a, b) => Rank(a).CompareTo(Rank(b)));
        return moves;
    }

    static int Value(int row, int column) => Worth[Math.Min(row, 7 - row), Math.Min(column, 7 - column)];
    static int Rank(Move move) => -64 * Value(move.Row, move.Column) + move.Row * 8 + move.Column;

    public void Apply(Move move, Side placed, Side flipped) {
        Put(move.Row, move.Column, placed);
        foreach (int square in move.Flipped) Put(square / 8, square % 8, flipped);
    }

    public int Score(Side side) {
        int score = 0;
        for (int row = 0; row < 8; row++)
            for (int column = 0; column < 8; column++)
                if (squares[row, column] != Side.None) score += squares[row, column] == side ? Value(row, column) : -Value(row, column);
        return score;
    }
}

class Player {
    readonly Dictionary<ulong, int> exact = new Dictionary<ulong, int>();
    public long Nodes;
    public Move? Best;

    public int Search(Board board, Side side, int depth, int alpha, int beta, bool isRoot) {
        Nodes++;
        if (isRoot) { exact.Clear(); Best = null; }
        if (depth == 0) return board.Score(side);
        int known, lowest = alpha;
        ulong key = board.Key + (ulong)depth;
        if (exact.TryGetValue(key, out known)) return known;
        List<Move> moves = board.Moves(side);
        if (moves.Count == 0) return -Search(board, Board.Other(side), depth - 1, -beta, -alpha, false);
        foreach (Move move in moves) {
            board.Apply(move, side, side);
            int score = -Search(board, Board.Other(side), depth - 1, -beta, -alpha, false);
            board.Apply(move, Side.None, Board.Other(side));
            if (score >= beta) return beta;
            if (score <= alpha) continue;
            alpha = score;
            if (isRoot) Best = move;
        }
        if (alpha > lowest) exact[key] = alpha;
        return alpha;
    }
}

static class Program {
    static void Main(string[] args) {
        int depth = args.Length > 0 ? int.Parse(args[0]) : 7;
        var board = new Board();
        var player = new Player();
        Side side = Side.Black;
        for (int passes = 0; passes < 2; side = Board.Other(side)) {
            player.Search(board, side, depth, -9999, 9999, true);
            if (player.Best == null) { passes++; continue; }
            passes = 0;
            board.Apply(player.Best.Value, side, side);
            Console.Write($"{(char)('a' + player.Best.Value.Column)}{player.Best.Value.Row + 1} ");
        }
        Console.WriteLine($"\n{player.Nodes} positions, {Side.Black} scores {board.Score(Side.Black)}");
    }
}
