from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("labeling", "0002_more_kinds_of_item"),
    ]

    operations = [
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
            model_name="chore",
            name="kind",
            field=models.CharField(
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
    ]
