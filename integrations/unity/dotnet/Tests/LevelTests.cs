namespace Callboard.Tests;

internal static class LevelTests
{
    public static void AFloorIsWalkedOnOnlyIfItIsWoundClockwise()
    {
        using var run = Open(Floor(0, 20));
        Near(new(16, 2, 1), run.Pose("Ann").Position, 0.2f);
        run.Close();
        Equal(Outcome.Success, run.End());
        Throws<CallboardException>(() => Open(Floor(20, 0)));
    }

    public static void ABridgeThatIsRebakedInIsCrossed()
    {
        using var run = Open([.. Floor(0, 8), .. Floor(12, 20)]);
        run.Order("Ann", "go home");
        run.Play(30);
        That(run.Pose("Ann").Position.X > 12);
        run.Rebake(new Vec3(7, 0, -1), new Vec3(13, 5, 5), Floor(0, 20));
        run.Play(1);
        run.Order("Ann", "go home");
        run.Until(() => run.Holds("Ann is safe"));
    }

    public static void ASceneIsBakedWithItsMirroredMeshesAndRebaked()
    {
        var level = SceneTests.Put<CallboardLevel>("Level");
        Slab(0, 8);
        Slab(20, -8);
        Child<CallboardFeature>("the till", new(18, 2, 3)).Kind = "Till";
        var exit = Child<CallboardFeature>("the way out", new(4, 2, 0));
        (exit.Kind, exit.Points) = ("Exit", [new(0, 0, 0), new(0, 0, 4)]);
        using var built = level.Build();
        built.AddActor("Shopkeeper", "Ann", new Vec3(16, 2, 1));
        using var run = Shop.Open(level: built);

        Slab(8, 4);
        level.Rebake(run, new Bounds(new(10, 2, 2), new(6, 6, 6)));
        run.Play(1);
        run.Close();
        Equal(Outcome.Success, run.End());

        void Slab(float x, float length)
        {
            var slab = Child<MeshFilter>("Slab", new(x, 2, 0));
            slab.sharedMesh = new Mesh
            {
                vertices = [new(0, 0, 0), new(0, 0, 1), new(1, 0, 1), new(1, 0, 0)],
                triangles = [0, 1, 2, 0, 2, 3]
            };
            slab.transform.localScale = new(length, 1, 4);
        }

        T Child<T>(string name, Vector3 at) where T : Component
        {
            var child = SceneTests.Put<T>(name, at);
            child.transform.SetParent(level.transform);
            return child;
        }
    }

    private static Triangle[] Floor(float from, float to)
    {
        Vec3 a = new(from, 2, 0), b = new(from, 2, 4), c = new(to, 2, 4), d = new(to, 2, 0);
        return [new(a, b, c), new(a, c, d)];
    }

    private static Run Open(Triangle[] triangles)
    {
        using var level = new Level();
        level.SetWalker(0.3f, 40);
        level.AddTriangles(triangles);
        level.AddFeature("Exit", "the way out", [new(4, 2, 0), new(4, 2, 4)]);
        level.AddFeature("Till", "the till", [new(18, 2, 3)], ("counted", "no"));
        level.AddActor("Shopkeeper", "Ann", new Vec3(16, 2, 1), ("speed", "1.5"));
        return Shop.Open(level: level);
    }
}
