using System;

static class Vault
{
    static void Main() => Console.WriteLine("Vault runs.");
}
