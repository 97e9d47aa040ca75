// Declarations and flow that the shared core rejects.
interface IBox<T> { }
interface IFill { void Fill(ref int x); }
class Plain { }
class Other { }

class Both<A, B> : IBox<A>, IBox<B> { } // error CS0695
class Torn<T, U> where T : Plain, U where U : Other { } // error CS0455
class Filler : IFill { public void Fill(out int x) { x = 0; } } // error CS0535

class Twins<T> {
    public virtual void Take(T value) { }
    public virtual void Take(int value) { }
    public virtual void Give(out int value) { value = 0; }
    public virtual int Size { get { return 0; } }
}
class Ints : Twins<int> {
    public override void Take(int value) { } // error CS0462
    public override void Give(ref int value) { } // error CS0115
    public override int get_Size() { return 1; } // error CS0115
}

struct Point {
    public int X, Y;
    public static implicit operator Point(int x) { return new Point(); }
    public static explicit operator Point(int x) { return new Point(); } // error CS0557
}

class Program {
    static void Main() {
        Point p;
        p.X = 1;
        System.Console.WriteLine(p.X + p.Y); // error CS0170
        Point? maybe = p;
        Point sure = maybe; // error CS0266
    }
}
