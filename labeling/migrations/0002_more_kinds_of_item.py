import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("labeling", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BetaFit",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="labeling.campaign",
                    ),
                ),
                ("parameters", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Chore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("groundwork", "Groundwork"),
                            ("prior", "Prior"),
                            ("features", "Features"),
                            ("standings", "Standings"),
                            ("steering", "Steering"),
                            ("clearing", "Clearing"),
                        ],
                        max_length=16,
                    ),
                ),
                ("wanted", models.CharField(max_length=255)),
                ("done", models.CharField(blank=True, max_length=255)),
                ("locked_until", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="ColdStart",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="labeling.campaign",
                    ),
                ),
                ("stamp", models.CharField(blank=True, max_length=64)),
                ("label_ids", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("process", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Lexicon",
            fields=[
                (
                    "wiki",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="lexicon",
                        serialize=False,
                        to="labeling.wiki",
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("scores", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="message",
                        serialize=False,
                        to="labeling.item",
                    ),
                ),
                ("rev_id", models.BigIntegerField(db_index=True, null=True)),
                ("part", models.PositiveIntegerField(default=0)),
                ("timestamp", models.DateTimeField(null=True)),
                ("receiver", models.CharField(blank=True, db_index=True, max_length=32)),
                ("namespace", models.IntegerField(null=True)),
                ("receiver_edits", models.PositiveIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Newcomer",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="newcomer",
                        serialize=False,
                        to="labeling.item",
                    ),
                ),
                ("user_id", models.BigIntegerField(null=True)),
                ("person", models.CharField(blank=True, db_index=True, max_length=32)),
                ("namespace", models.IntegerField(null=True)),
                ("scores", models.JSONField(null=True)),
                ("edit_count", models.PositiveIntegerField(default=0)),
                ("reverted_count", models.PositiveIntegerField(null=True)),
                ("account", models.BigIntegerField(default=0)),
                ("rev_ids", models.JSONField(default=list)),
                ("shown_count", models.PositiveIntegerField(default=0)),
                ("has_lost_edits", models.BooleanField(default=False)),
                ("scored_by", models.CharField(blank=True, max_length=255)),
                ("start", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="OriginalCampaign",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="original",
                        serialize=False,
                        to="labeling.campaign",
                    ),
                ),
                ("number", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="OriginalTask",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("data", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="page",
                        serialize=False,
                        to="labeling.item",
                    ),
                ),
                ("view", models.CharField(max_length=64)),
                ("rev_id", models.BigIntegerField(db_index=True, null=True)),
                ("request", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Prediction",
            fields=[
                (
                    "task",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="prediction",
                        serialize=False,
                        to="labeling.task",
                    ),
                ),
                ("log_odds", models.FloatField(null=True)),
                ("praise", models.FloatField(default=0)),
                ("teaching", models.FloatField(default=0)),
                ("criticism", models.FloatField(default=0)),
                ("warning", models.FloatField(default=0)),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("people", "Judged by people"),
                            ("template", "Matched a template"),
                            ("model", "Predicted by the model"),
                            ("unknown", "Not known yet"),
                        ],
                        default="unknown",
                        max_length=16,
                    ),
                ),
                ("month", models.DateField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="ReadKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("content", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="scorer",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="labeling.campaign",
            ),
        ),
        migrations.AddField(
            model_name="label",
            name="original_data",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="label",
            name="original_task",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="wiki",
            name="message_patterns",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="kind",
            field=models.CharField(
                choices=[
                    ("edit", "Edit"),
                    ("message", "Message"),
                    ("newcomer", "Newcomer"),
                    ("page", "Page"),
                    ("session", "Several edits"),
                ],
                default="edit",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="status",
            field=models.CharField(
                choices=[
                    ("draft", "Draft"),
                    ("open", "Open"),
                    ("paused", "Paused"),
                    ("closed", "Closed"),
                    ("complete", "Complete"),
                    ("emptying", "Being emptied"),
                    ("deleted", "Deleted"),
                ],
                default="open",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="comparison",
            name="question",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="role",
            field=models.CharField(
                choices=[
                    ("volunteer", "Volunteer"),
                    ("mentor", "Mentor"),
                    ("reviewer", "Reviewer"),
                    ("admin", "Admin"),
                ],
                default="volunteer",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="item",
            name="kind",
            field=models.CharField(
                choices=[
                    ("edit", "Edit"),
                    ("message", "Message"),
                    ("newcomer", "Newcomer"),
                    ("page", "Page"),
                    ("session", "Several edits"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="membership",
            name="role",
            field=models.CharField(
                choices=[
                    ("volunteer", "Volunteer"),
                    ("mentor", "Mentor"),
                    ("reviewer", "Reviewer"),
                    ("admin", "Admin"),
                ],
                default="volunteer",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="roundmodel",
            name="prior",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="round_models",
                to="labeling.revertprior",
            ),
        ),
        migrations.AddIndex(
            model_name="edit",
            index=models.Index(fields=["rev_id"], name="edits_in_order"),
        ),
        migrations.AddIndex(
            model_name="itemtext",
            index=models.Index(fields=["checked_at"], name="texts_by_last_check"),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("is_disputed", True), ("is_doubted", True), _connector="OR"),
                fields=["campaign", "-is_disputed", "id"],
                name="tasks_of_concern",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("vote_count__gt", 0)),
                fields=[
                    "campaign",
                    "-chosen_by",
                    "-id",
                    "verdict_source",
                    "state",
                    "vacancies",
                    "is_disputed",
                ],
                name="latest_labelled_first",
            ),
        ),
        migrations.AddField(
            model_name="chore",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chores",
                to="labeling.campaign",
            ),
        ),
        migrations.AddField(
            model_name="originaltask",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="original_tasks",
                to="labeling.campaign",
            ),
        ),
        migrations.AddField(
            model_name="originaltask",
            name="task",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="originals",
                to="labeling.task",
            ),
        ),
        migrations.AddField(
            model_name="part",
            name="edit",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="part_of",
                to="labeling.item",
            ),
        ),
        migrations.AddField(
            model_name="part",
            name="whole",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="parts",
                to="labeling.item",
            ),
        ),
        migrations.AddField(
            model_name="prediction",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="predictions",
                to="labeling.campaign",
            ),
        ),
        migrations.AddField(
            model_name="prediction",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="predictions",
                to="labeling.round",
            ),
        ),
        migrations.AddField(
            model_name="readkey",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="read_keys",
                to="labeling.campaign",
            ),
        ),
        migrations.AddField(
            model_name="summary",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="summaries",
                to="labeling.campaign",
            ),
        ),
        migrations.AddConstraint(
            model_name="chore",
            constraint=models.UniqueConstraint(fields=("campaign", "kind"), name="one_chore"),
        ),
        migrations.AddConstraint(
            model_name="originaltask",
            constraint=models.UniqueConstraint(
                fields=("campaign", "number"), name="task_taken_over_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="part",
            constraint=models.UniqueConstraint(
                fields=("whole", "number"), name="parts_are_numbered"
            ),
        ),
        migrations.AddIndex(
            model_name="prediction",
            index=models.Index(fields=["campaign", "-log_odds", "task"], name="best_first"),
        ),
        migrations.AddConstraint(
            model_name="summary",
            constraint=models.UniqueConstraint(fields=("campaign", "name"), name="summed_once"),
        ),
    ]
