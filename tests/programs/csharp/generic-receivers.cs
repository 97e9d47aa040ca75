// A receiver of a type parameter is read before the arguments if it is a class, and stays in place if it is a struct.
using System;
using System.Collections.Generic;

interface ICell { int Value { get; set; } int this[int at] { get; set; } void Add(int amount); }

class Shared : ICell
{
    public int Value { get; set; }
    public int this[int at] { get { return Value; } set { Value = value; } }
    public void Add(int amount) { Value += amount; }
}

struct Own : ICell
{
    public int Value { get; set; }
    public int this[int at] { get { return Value; } set { Value = value; } }
    public void Add(int amount) { Value += amount; }
}

static class Receivers<T> where T : ICell, new()
{
    static T field;
    static readonly T frozen = Cell(5);

    static T Cell(int value) => new T { Value = value };
    static int Replace() { field = Cell(100); return 1; }

    static IEnumerable<int> Lazily(T cell)
    {
        cell.Add(Cell(2).Value);
        yield return cell.Value;
    }

    public static void Run()
    {
        T cell = Cell(1), first = cell, other = Cell(10);
        cell.Value += (cell = other).Value;
        Console.Write($"{first.Value} {cell.Value} ");
        first = field = Cell(1);
        field.Add(Replace());
        Console.Write($"{first.Value} {field.Value} ");
        first = field = Cell(1);
        field[Replace()] += 3;
        Console.Write($"{first.Value} {field.Value} ");
        first = field = Cell(1);
        field?.Add(Replace());
        Console.Write($"{first.Value} {field.Value} ");
        T[] cells = { first = Cell(1) };
        cells[0].Add((cells[0] = Cell(20)).Value);
        Console.Write($"{first.Value} {cells[0].Value} ");
        frozen.Add(Replace());
        Console.WriteLine($"{frozen.Value} {frozen[Cell(7).Value]} {string.Concat(Lazily(Cell(1)))}");
    }
}

static class Program
{
    static void AddToFirst<T>(T[] cells) where T : ICell { cells[0].Add(cells[0].Value); }

    static void Main()
    {
        Receivers<Shared>.Run();
        Receivers<Own>.Run();
        Shared[] cells = { new Shared { Value = 4 } };
        AddToFirst<ICell>(cells);
        Console.WriteLine(cells[0].Value);
    }
}
