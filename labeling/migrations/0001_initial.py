import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "Someone already has this name."},
                        max_length=255,
                        null=True,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "[#<>\\[\\]|{}\\x00-\\x1f]",
                                "A name cannot contain any of # < > [ ] | { }",
                                inverse_match=True,
                            )
                        ],
                        verbose_name="name",
                    ),
                ),
                ("central_id", models.BigIntegerField(blank=True, null=True, unique=True)),
                ("is_site_admin", models.BooleanField(default=False)),
                ("is_active", models.BooleanField(default=True)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("edit", "Edit"),
                            ("message", "Message"),
                            ("newcomer", "Newcomer"),
                            ("page", "Page"),
                        ],
                        default="edit",
                        max_length=16,
                    ),
                ),
                ("view", models.CharField(default="DiffToPrevious", max_length=255)),
                ("info_url", models.URLField(blank=True, max_length=2000)),
                ("instructions", models.TextField(blank=True, max_length=20000)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("open", "Open"),
                            ("paused", "Paused"),
                            ("closed", "Closed"),
                            ("complete", "Complete"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                ("is_published", models.BooleanField(default=False)),
                ("required_edits", models.PositiveIntegerField(default=0)),
                ("required_group", models.CharField(blank=True, max_length=255)),
                ("adapts_overlap", models.BooleanField(default=False)),
                ("weighs_votes", models.BooleanField(default=False)),
                ("alphas", models.JSONField(blank=True, default=dict)),
                (
                    "labels_per_task",
                    models.PositiveSmallIntegerField(
                        default=1, validators=[django.core.validators.MaxValueValidator(100)]
                    ),
                ),
                (
                    "tasks_per_assignment",
                    models.PositiveSmallIntegerField(
                        default=50, validators=[django.core.validators.MaxValueValidator(10000)]
                    ),
                ),
                ("strategy", models.CharField(default="rare_side", max_length=255)),
                ("model", models.CharField(default="blend", max_length=32)),
                ("families", models.JSONField(blank=True, default=list)),
                ("extra_sources", models.JSONField(blank=True, default=list)),
                ("label_budget", models.PositiveIntegerField(blank=True, null=True)),
                ("quality_target", models.CharField(blank=True, max_length=100)),
                ("publishes_scores", models.BooleanField(default=False)),
                ("follow_every", models.DurationField(blank=True, null=True)),
                ("audit_share", models.FloatField(default=0.2)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("steered_by", models.BigIntegerField(blank=True, null=True)),
                ("round_due_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Item",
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
                            ("edit", "Edit"),
                            ("message", "Message"),
                            ("newcomer", "Newcomer"),
                            ("page", "Page"),
                        ],
                        max_length=16,
                    ),
                ),
                ("key", models.CharField(max_length=255)),
                ("in_audit_partition", models.BooleanField()),
                ("features", models.BinaryField(null=True)),
                ("features_version", models.CharField(blank=True, max_length=64)),
                ("learned", models.BinaryField(null=True)),
                ("erased_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Form",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("definition", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="RevertPrior",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stamp", models.CharField(max_length=255)),
                ("edits", models.PositiveIntegerField()),
                ("reverted", models.PositiveIntegerField()),
                ("is_trained", models.BooleanField()),
                ("archive", models.BinaryField()),
                ("words", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="SignInFailure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Wiki",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=255,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[\\w.-]+\\Z", "Give a database name, such as enwiki."
                            )
                        ],
                    ),
                ),
                ("site_id", models.CharField(blank=True, max_length=255)),
                ("api_url", models.URLField(blank=True, max_length=2000)),
                ("alert", models.TextField(blank=True)),
                ("host", models.CharField(blank=True, max_length=255)),
                ("language", models.CharField(blank=True, max_length=35)),
                ("namespaces", models.JSONField(blank=True, default=dict)),
                ("is_invented", models.BooleanField(default=False)),
                ("listed_words", models.JSONField(blank=True, default=dict)),
                ("history_version", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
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
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Challenger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("locked_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("error", models.TextField(blank=True)),
                ("recipe", models.JSONField()),
                ("champion", models.JSONField()),
                ("results", models.JSONField(blank=True, default=dict)),
                ("promoted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challengers",
                        to="labeling.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("created", "created the campaign"),
                            ("configured", "changed settings"),
                            ("imported", "added to the pool"),
                            ("cancelled", "cancelled an import"),
                            ("invited", "made invitations"),
                            ("revoked", "revoked an invitation"),
                            ("role", "changed the role of"),
                            ("excluded", "excluded the labels of"),
                            ("restored", "restored the labels of"),
                            ("decided", "decided a task"),
                            ("promoted", "changed the model"),
                            ("words", "changed the word lists"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "details",
                    models.JSONField(
                        default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="labeling.campaign",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("recipe", models.CharField(max_length=255)),
                ("labels", models.PositiveIntegerField()),
                ("scores", models.BinaryField()),
                ("kappas", models.JSONField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checkpoints",
                        to="labeling.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Edit",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="edit",
                        serialize=False,
                        to="labeling.item",
                    ),
                ),
                ("rev_id", models.BigIntegerField()),
                ("parent_id", models.BigIntegerField(null=True)),
                ("page_id", models.BigIntegerField(null=True)),
                ("namespace", models.IntegerField(null=True)),
                ("timestamp", models.DateTimeField(null=True)),
                ("logged_out", models.BooleanField(null=True)),
                ("minor", models.BooleanField(null=True)),
                ("size", models.IntegerField(null=True)),
                ("parent_size", models.IntegerField(null=True)),
                ("merged", models.JSONField(null=True)),
                ("sample_probability", models.FloatField(null=True)),
                ("account_age", models.BigIntegerField(null=True)),
                ("editor_edits", models.IntegerField(null=True)),
                ("editor_reverted", models.IntegerField(null=True)),
                ("editor_age", models.BigIntegerField(null=True)),
                ("page_edits", models.IntegerField(null=True)),
                ("page_reverted", models.IntegerField(null=True)),
                ("page_idle", models.BigIntegerField(null=True)),
                ("streak", models.IntegerField(null=True)),
                ("removed_age", models.IntegerField(null=True)),
                ("reverted_by", models.BigIntegerField(null=True)),
                ("reverted_at", models.DateTimeField(null=True)),
                ("reverted_for_damage", models.BooleanField(null=True)),
                ("followers", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="ItemText",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="text",
                        serialize=False,
                        to="labeling.item",
                    ),
                ),
                ("title", models.TextField(blank=True)),
                ("author", models.TextField(blank=True)),
                ("summary", models.TextField(blank=True, null=True)),
                ("mentioned", models.JSONField(blank=True, default=list)),
                ("revert_summary", models.TextField(blank=True)),
                ("checked_at", models.DateTimeField(blank=True, null=True)),
                ("body", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="form",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, to="labeling.form"
            ),
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sources", models.JSONField()),
                ("rules", models.JSONField(default=dict)),
                ("is_random_sample", models.BooleanField(default=False)),
                ("frame", models.CharField(blank=True, max_length=64)),
                ("frame_share", models.FloatField(default=1)),
                ("is_preview", models.BooleanField(default=False)),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                ("ends_at", models.DateTimeField(blank=True, null=True)),
                ("reverted_probability", models.FloatField(default=1)),
                ("other_probability", models.FloatField(default=1)),
                ("eligible", models.PositiveIntegerField(default=0)),
                ("reverted_for_damage", models.PositiveIntegerField(default=0)),
                ("excluded", models.JSONField(default=dict)),
                ("added", models.PositiveIntegerField(default=0)),
                ("labelled", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="labeling.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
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
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("volunteer", "Volunteer"),
                            ("reviewer", "Reviewer"),
                            ("admin", "Admin"),
                        ],
                        default="volunteer",
                        max_length=16,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="labeling.campaign",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Job",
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
                            ("dumps", "Dumps"),
                            ("wiki", "Live wiki"),
                            ("list", "File"),
                            ("approvals", "Approvals"),
                            ("texts", "Missing text"),
                        ],
                        max_length=16,
                    ),
                ),
                ("arguments", models.JSONField()),
                ("notes", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Under way"),
                            ("finished", "Finished"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="active",
                        max_length=16,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("locked_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("stage", models.CharField(blank=True, max_length=16)),
                ("done", models.BigIntegerField(default=0)),
                ("total", models.BigIntegerField(default=0)),
                ("outcome", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="labeling.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JobData",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("content", models.BinaryField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="data",
                        to="labeling.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JobPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stage", models.CharField(max_length=16)),
                ("name", models.CharField(max_length=64)),
                ("paths", models.JSONField()),
                ("locked_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_done", models.BooleanField(default=False)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="labeling.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RequestLane",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("group", models.CharField(max_length=255)),
                ("number", models.PositiveSmallIntegerField()),
                ("free_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("paused_until", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "number"), name="lanes_are_numbered")
                ],
            },
        ),
        migrations.AddField(
            model_name="item",
            name="prior",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="labeling.revertprior",
            ),
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("failed", "Failed"),
                            ("abandoned", "Interrupted"),
                        ],
                        default="running",
                        max_length=16,
                    ),
                ),
                ("locked_until", models.DateTimeField()),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("error", models.TextField(blank=True)),
                ("last_label_id", models.BigIntegerField(default=0)),
                ("strategy", models.CharField(blank=True, max_length=255)),
                ("tasks_trained_on", models.PositiveIntegerField(default=0)),
                ("figures", models.JSONField(blank=True, default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="labeling.campaign",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="current_round",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="labeling.round",
            ),
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("leased", "Leased"),
                            ("expired", "Expired"),
                            ("labelled", "Labelled"),
                            ("skipped", "Skipped"),
                        ],
                        default="leased",
                        max_length=16,
                    ),
                ),
                ("leased_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                ("settled_at", models.DateTimeField(blank=True, null=True)),
                ("strategy", models.CharField(max_length=255)),
                ("rank", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="labeling.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="assignments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="labeling.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SignInLink",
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
                ("destination", models.CharField(default="/", max_length=255)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_in_links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.JSONField(blank=True, null=True)),
                (
                    "split",
                    models.CharField(
                        choices=[("train", "Training"), ("audit", "Audit"), ("unused", "Unused")],
                        max_length=8,
                    ),
                ),
                ("pool_probability", models.FloatField(null=True)),
                ("reverted_for_damage", models.BooleanField(blank=True, null=True)),
                ("position", models.BigIntegerField()),
                ("vacancies", models.SmallIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("ready", "Ready"),
                            ("waiting", "Waiting"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="ready",
                        max_length=16,
                    ),
                ),
                ("drawn_at", models.DateTimeField(blank=True, null=True)),
                ("lot", models.FloatField(blank=True, null=True)),
                ("draw_weight", models.FloatField(blank=True, null=True)),
                ("draw_probability", models.FloatField(blank=True, null=True)),
                ("verdict", models.JSONField(blank=True, null=True)),
                (
                    "verdict_source",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("review", "Reviewer’s decision"),
                            ("person", "Person"),
                            ("imported", "Imported"),
                            ("proxy", "Proxy"),
                            ("automatic", "Automatic"),
                        ],
                        max_length=16,
                    ),
                ),
                ("vote_count", models.PositiveIntegerField(default=0)),
                ("is_disputed", models.BooleanField(default=False)),
                ("is_doubted", models.BooleanField(default=False)),
                (
                    "gold",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("practice", "For practice, with its explanation"),
                            ("hidden", "As a hidden check"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "added_by",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="labeling.import",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="labeling.campaign",
                    ),
                ),
                (
                    "chosen_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="labeling.assignment",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tasks",
                        to="labeling.item",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(max_length=2000)),
                ("explains_decision", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="remarks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remarks",
                        to="labeling.task",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="QueueEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveIntegerField()),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="queue",
                        to="labeling.round",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="queue_entries",
                        to="labeling.task",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("review", "Reviewer’s decision"),
                            ("person", "Person"),
                            ("imported", "Imported"),
                            ("proxy", "Proxy"),
                            ("automatic", "Automatic"),
                        ],
                        default="person",
                        max_length=16,
                    ),
                ),
                ("answers", models.JSONField()),
                ("save_id", models.UUIDField(blank=True, null=True, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("superseded_at", models.DateTimeField(blank=True, null=True)),
                ("is_excluded", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="labels",
                        to="labeling.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="labels",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="labels",
                        to="labeling.task",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="assignment",
            name="task",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="assignments",
                to="labeling.task",
            ),
        ),
        migrations.AddField(
            model_name="revertprior",
            name="wiki",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="priors",
                to="labeling.wiki",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="wiki",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="items",
                to="labeling.wiki",
            ),
        ),
        migrations.CreateModel(
            name="HiddenRevision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rev_id", models.BigIntegerField()),
                ("is_text", models.BooleanField()),
                (
                    "wiki",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hidden_revisions",
                        to="labeling.wiki",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="wiki",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="campaigns",
                to="labeling.wiki",
            ),
        ),
        migrations.CreateModel(
            name="Assessment",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="assessment",
                        serialize=False,
                        to="labeling.campaign",
                    ),
                ),
                ("content", models.JSONField()),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="labeling.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Comparison",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("locked_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("error", models.TextField(blank=True)),
                ("question", models.CharField(max_length=64)),
                ("points", models.JSONField(blank=True, default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comparisons",
                        to="labeling.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign",), name="one_comparison")
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("volunteer", "Volunteer"),
                            ("reviewer", "Reviewer"),
                            ("admin", "Admin"),
                        ],
                        default="volunteer",
                        max_length=16,
                    ),
                ),
                ("tasks_labelled", models.PositiveIntegerField(default=0)),
                ("has_practised", models.BooleanField(default=False)),
                ("is_excluded", models.BooleanField(default=False)),
                ("reliability", models.FloatField(default=0.75)),
                ("tasks_compared", models.PositiveIntegerField(default=0)),
                ("agreement", models.FloatField(blank=True, null=True)),
                ("is_flagged", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="labeling.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "user"), name="one_role_per_campaign"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="RoundModel",
            fields=[
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="model",
                        serialize=False,
                        to="labeling.round",
                    ),
                ),
                ("archive", models.BinaryField()),
                ("families", models.JSONField()),
                ("version", models.CharField(max_length=255)),
                (
                    "prior",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="round_models",
                        to="labeling.revertprior",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("campaign", "number"), name="rounds_are_numbered"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "running")),
                fields=("campaign",),
                name="one_round_at_a_time",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("split", "audit"), ("state", "ready")),
                fields=["campaign", "drawn_at"],
                name="audit_tasks",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("state", "waiting"), ("state", "withdrawn"), _connector="OR"),
                fields=["campaign", "state", "position"],
                name="tasks_out_of_play",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("state", "ready"), ("vacancies__gt", 0)),
                fields=["campaign", "split", "position"],
                name="open_tasks_in_order",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("gold", "practice"), ("gold", "hidden"), _connector="OR"),
                fields=["campaign", "gold"],
                name="gold_tasks",
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("vote_count__gt", 0)),
                fields=["campaign", "split"],
                name="labelled_tasks",
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(
                fields=("campaign", "item"), name="item_pooled_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.CheckConstraint(
                condition=models.Q(("pool_probability__gt", 0), ("pool_probability__lte", 1)),
                name="pool_probability_is_possible",
            ),
        ),
        migrations.AddConstraint(
            model_name="queueentry",
            constraint=models.UniqueConstraint(fields=("round", "rank"), name="one_task_per_rank"),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(fields=["campaign", "id"], name="labels_of_a_campaign"),
        ),
        migrations.AddConstraint(
            model_name="label",
            constraint=models.UniqueConstraint(
                condition=models.Q(("superseded_at", None)),
                fields=("task", "user", "source"),
                name="one_current_label_per_person",
            ),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(
                condition=models.Q(("state", "leased")),
                fields=["campaign", "expires_at"],
                name="leases_by_expiry",
            ),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(
                fields=["user", "campaign", "settled_at"], name="assignments_of_a_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(
                fields=("task", "user"), name="task_served_once_per_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="revertprior",
            constraint=models.UniqueConstraint(fields=("wiki", "stamp"), name="prior_trained_once"),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(
                fields=("wiki", "kind", "key"), name="item_stored_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="hiddenrevision",
            constraint=models.UniqueConstraint(
                fields=("rev_id", "wiki", "is_text"), name="hidden_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.CheckConstraint(
                condition=models.Q(("labels_per_task__gte", 1), ("tasks_per_assignment__gte", 1)),
                name="campaign_asks_for_work",
            ),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.CheckConstraint(
                condition=models.Q(("audit_share__range", (0, 1))),
                name="campaign_audit_share_is_a_share",
            ),
        ),
    ]
