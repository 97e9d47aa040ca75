class P {
    static void Main() {
        dynamic late = 1; // error CS8370
        bool constant = (object)1 is System.Int32.MaxValue; // error CS8370
    }
}
