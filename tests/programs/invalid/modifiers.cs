abstract class A {
    virtual void Hidden() { } // error CS0621
    public abstract void Bodied() { } // error CS0500
    public void Bare(); // error CS0501
    public sealed void Lone() { } // error CS0238
    public readonly int Method() { return 0; } // error CS0106
    public int Both { private get; private set; } // error CS0274
    void Late(int a = 1, int b) { } // error CS1737
    void Rest(params int[] a, int b) { } // error CS0231
    public static A operator +(int a, int b) { return null; } // error CS0563
}
static class S { void Instance() { } } // error CS0708
class P { static void Main() { } }
