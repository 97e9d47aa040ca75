class P {
    static void Main() {
        int a = 1 // error CS1002
        System.Console.WriteLine(a + ); // error CS1525
        int fine = 2;
        System.Console.WriteLine(a; // error CS1026
        int[] numbers = { fine, a };
        int first = numbers[0; // error CS1003
    }
}
