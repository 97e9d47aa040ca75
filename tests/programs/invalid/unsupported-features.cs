class P {
    static void Main() {
        dynamic late = 1; // error CS8370
    }
}
