// Parses the formulas of a sheet, then edits cells and recalculates what depends on them.
using System;
using System.Collections.Generic;
using System.Linq;

struct Address : IEquatable<Address> {
    public readonly int Column, Row;
    public Address(int column, int row) { Column = column; Row = row; }
    public bool Equals(Address other) => Column == other.Column && Row == other.Row;
    public override int GetHashCode() => Row * 31 + Column;
    public override string ToString() => (char)('A' + Column) + Row.ToString();
}

abstract class Formula {
    public abstract double Evaluate(Sheet sheet);
    public virtual IEnumerable<Address> Inputs() => Enumerable.Empty<Address>();
}

class Number : Formula {
    public double Value;
    public override double Evaluate(Sheet sheet) => Value;
}

class Binary : Formula {
    public char Operator;
    public Formula Left, Right;
    public override IEnumerable<Address> Inputs() => Left.Inputs().Concat(Right.Inputs());

    public override double Evaluate(Sheet sheet) {
        double left = Left.Evaluate(sheet), right = Right.Evaluate(sheet);
        return Operator == '+' ? left + right : Operator == '-' ? left - right : Operator == '*' ? left * right : left / right;
    }
}

class Area : Formula {
    public Address From, To;
    public override double Evaluate(Sheet sheet) => From.Equals(To) ? sheet[From] : Inputs().Average(cell => sheet[cell]);

    public override IEnumerable<Address> Inputs() {
        for (int row = From.Row; row <= To.Row; row++)
            for (int column = From.Column; column <= To.Column; column++) yield return new Address(column, row);
    }
}

class Reader {
    readonly string text;
    int at;
    public Reader(string text) { this.text = text + "$"; }

    public Formula Sum() => Chain("+-", () => Chain("*/", Atom));

    Formula Chain(string operators, Func<Formula> operand) {
        Formula left = operand();
        while (operators.IndexOf(text[at]) >= 0) left = new Binary { Left = left, Operator = text[at++], Right = operand() };
        return left;
    }

    Formula Atom() {
        if (char.IsDigit(text[at])) return new Number { Value = Digits() };
        if (text[at] == '(') {
            at++;
            Formula inner = Sum();
            at++;
            return inner;
        }
        var area = new Area();
        area.From = area.To = new Address(text[at++] - 'A', Digits());
        if (text[at] == ':') { at++; area.To = new Address(text[at++] - 'A', Digits()); }
        return area;
    }

    int Digits() {
        int value = 0;
        while (char.IsDigit(text[at])) value = value * 10 + text[at++] - '0';
        return value;
    }
}

class Sheet {
    class Cell {
        public Formula Formula = new Number();
        public double? Value;
        public readonly HashSet<Cell> Dependents = new HashSet<Cell>();
    }

    readonly Dictionary<Address, Cell> cells = new Dictionary<Address, Cell>();
    public long Evaluations { get; private set; }

    Cell Find(Address address) {
        Cell cell;
        if (!cells.TryGetValue(address, out cell)) cells.Add(address, cell = new Cell());
        return cell;
    }

    public double this[Address address] {
        get {
            Cell cell = Find(address);
            if (!cell.Value.HasValue) { Evaluations++; cell.Value = cell.Formula.Evaluate(this); }
            return cell.Value.Value;
        }
    }

    public void Set(Address address, string text) {
        Cell cell = Find(address);
        foreach (Address input in cell.Formula.Inputs()) Find(input).Dependents.Remove(cell);
        cell.Formula = new Reader(text).Sum();
        foreach (Address input in cell.Formula.Inputs()) Find(input).Dependents.Add(cell);
        for (var stale = new Stack<Cell>(new[] { cell }); stale.Count > 0;) {
            cell = stale.Pop();
            if (cell.Value == null) continue;
            cell.Value = null;
            foreach (Cell dependent in cell.Dependents) stale.Push(dependent);
        }
    }
}

static class Program {
    const int Columns = 20, Rows = 120;
    static uint seed = 11;
    static int Next(int limit) => (int)(((seed = seed * 1664525 + 1013904223) >> 8) % limit);

    static string FormulaFor(int row) {
        if (row < 3) return Next(1000).ToString();
        Func<Address> above = () => new Address(Next(Columns), row - 1 - Next(3));
        int left = Next(Columns - 3);
        return Next(3) == 0 ? $"{new Address(left, row - 2)}:{new Address(left + 3, row - 1)}+{Next(9)}"
            : $"({above()}*3+{above()}*2-{Next(9)})/5";
    }

    static void Main(string[] args) {
        var sheet = new Sheet();
        for (int row = 0; row < Rows; row++)
            for (int column = 0; column < Columns; column++) sheet.Set(new Address(column, row), FormulaFor(row));
        double total = 0;
        for (int edit = args.Length > 0 ? int.Parse(args[0]) : 1400; edit > 0; edit--) {
            int row = Next(Rows);
            sheet.Set(new Address(Next(Columns), row), FormulaFor(row));
            for (int column = 0; column < Columns; column++) total += sheet[new Address(column, Rows - 1)];
        }
        Console.WriteLine($"{sheet.Evaluations} evaluations, total {(long)total}");
    }
}
