using System;

class Base {
    public virtual int Count { get; }
    public readonly int Before;

    // The field is written, but the getter, which may be overridden, is what is read.
    public Base() { Count = 1; Before = Count++; Count += 5; }

    public virtual void Take(params int[] values) { }
}

class Derived : Base {
    public override int Count => 10;
    public int Stored => base.Count;
    public override void Take(int[] values = null) { Console.WriteLine(values == null ? "null" : "array of " + values.Length); }
}

class Program {
    static void Main() {
        var derived = new Derived();
        Console.WriteLine(derived.Before + " " + derived.Stored + " " + new Base().Count);
        derived.Take();
        derived.Take(1, 2);
        // A virtual method of a new object is still called with callvirt, or this would not verify.
        Console.WriteLine(new System.IO.MemoryStream(new byte[3]).ToArray().Length);
    }
}
