static class Alarm
{
    static void Main() => System.Console.WriteLine("Alarm uses " + Clock.Describe());
}
