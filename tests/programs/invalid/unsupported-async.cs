class P {
    static async void Later() { await Other(); } // error CS8370
    static void Main() { }
}
