unsafe struct Buffer { public fixed byte Data[4]; }
class P {
    Buffer buffer;
    int number;
    unsafe void Leak() {
        byte* data = buffer.Data; // error CS1666
        int* field = &number; // error CS0212
    }
    static void Main() { int* p; } // error CS0214
}
