public class Trunk : Root
{
    public override string Lineage() => base.Lineage() + " > C#";
}

class Leaf : Twig
{
    public override string Lineage() => base.Lineage() + " > C#";

    static void Main()
    {
        Root leaf = new Leaf();
        System.Console.WriteLine(leaf.Lineage());
    }
}
